from keras.layers import Layer

class Model(Layer):
    _holds_layers = True
