import argparse

import tensorflow as tf
from config import Config
from model import Transformer


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--batch", type=int, default=32)
    options = parser.parse_args()
    config = Config()
    model = Transformer(config)
    optimizer = tf.keras.optimizers.Adam()
    text = tf.random.uniform((100, config.context + 1), maxval=config.vocabulary, dtype=tf.int32)
    for tokens in tf.data.Dataset.from_tensor_slices(text).batch(options.batch):
        with tf.GradientTape() as tape:
            logits = model(tokens[:, :-1])
            loss = tf.reduce_mean(tf.nn.sparse_softmax_cross_entropy_with_logits(tokens[:, 1:], logits))
        gradients = tape.gradient(loss, model.trainable_variables)
        optimizer.apply_gradients(zip(gradients, model.trainable_variables, strict=True))


if __name__ == "__main__":
    main()
