import tensorflow as tf
from layers.attention import SelfAttention


class Block(tf.keras.layers.Layer):
    def __init__(self, config):
        super().__init__()
        self.norm = tf.keras.layers.LayerNormalization()
        self.attention = SelfAttention(config)
        self.widen = tf.keras.layers.Dense(4 * config.width, activation="gelu")
        self.narrow = tf.keras.layers.Dense(config.width)

    def call(self, x):
        x = x + self.attention(self.norm(x))
        return x + self.narrow(self.widen(x))


class Transformer(tf.keras.Model):
    def __init__(self, config):
        super().__init__()
        self.words = self.add_weight(name="words", shape=(config.vocabulary, config.width))
        self.places = self.add_weight(name="places", shape=(config.context, config.width))
        self.blocks = [Block(config) for _ in range(config.depth)]

    def call(self, tokens):
        x = tf.gather(self.words, tokens) + self.places[: tokens.shape[1]]
        for block in self.blocks:
            x = block(x)
        return tf.matmul(x, self.words, transpose_b=True)
