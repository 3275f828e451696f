import tensorflow as tf


class SelfAttention(tf.keras.layers.Layer):
    def __init__(self, config):
        super().__init__()
        self.heads = config.heads
        self.project = tf.keras.layers.Dense(3 * config.width)
        self.mix = tf.keras.layers.Dense(config.width)

    def split_heads(self, x):
        batch, length, width = x.shape
        return tf.transpose(tf.reshape(x, (batch, length, self.heads, width // self.heads)), (0, 2, 1, 3))

    def call(self, x):
        query, key, value = (self.split_heads(part) for part in tf.split(self.project(x), 3, axis=-1))
        scores = tf.matmul(query, key, transpose_b=True) / query.shape[-1] ** 0.5
        future = 1 - tf.linalg.band_part(tf.ones(scores.shape[-2:]), -1, 0)
        attended = tf.nn.softmax(scores - 1e9 * future) @ value
        return self.mix(tf.reshape(tf.transpose(attended, (0, 2, 1, 3)), tf.shape(x)))
