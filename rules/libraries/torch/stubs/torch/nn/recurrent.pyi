import primitive
import torch
from torch.nn import _Layer, _weight
from torch.nn.utils.rnn import PackedSequence

class RNNBase(_Layer):
    flatten_parameters = primitive.nothing

    def __init__(
        self,
        input_size,
        hidden_size,
        num_layers=1,
        bias=True,
        batch_first=False,
        dropout=0.0,
        bidirectional=False,
        proj_size=0,
        device=None,
        dtype=None,
    ):
        primitive.set_fields(
            self,
            input_size=input_size,
            hidden_size=hidden_size,
            num_layers=num_layers,
            bias=bias,
            batch_first=batch_first,
            dropout=dropout,
            bidirectional=bidirectional,
            proj_size=proj_size,
        )
        self._add_weights("_l0", input_size, dtype)
        if primitive.is_known(num_layers):
            width = (2 if bidirectional else 1) * (proj_size or hidden_size)
            [self._add_weights("_l" + str(layer), width, dtype) for layer in range(1, num_layers)]

    def _add_weights(self, layer, width, dtype):
        gates = self._gates * self.hidden_size
        for suffix in (layer, layer + "_reverse") if self.bidirectional else (layer,):
            setattr(self, "weight_ih" + suffix, _weight(gates, width, dtype=dtype))
            setattr(
                self, "weight_hh" + suffix, _weight(gates, self.proj_size or self.hidden_size, dtype=dtype)
            )
            if self.bias:
                setattr(self, "bias_ih" + suffix, _weight(gates, dtype=dtype))
                setattr(self, "bias_hh" + suffix, _weight(gates, dtype=dtype))
            if self.proj_size:
                setattr(self, "weight_hr" + suffix, _weight(self.proj_size, self.hidden_size, dtype=dtype))

    @property
    def all_weights(self):
        return [*primitive.each([*self.parameters()], self.num_layers * (2 if self.bidirectional else 1))]

    def _run(self, input, hidden, cell):
        packed = primitive.sort(input) == "object" and isinstance(input, PackedSequence)
        directions = 2 if self.bidirectional else 1
        output, hidden, cell = torch.nn._recur(
            input._padded() if packed else input,
            self.weight_ih_l0,
            hidden,
            cell,
            not packed and self.batch_first,
            self.num_layers * directions,
            directions,
            self.proj_size or self.hidden_size,
            self.hidden_size,
        )
        if packed:
            output = input._replace(data=output.new_empty((input.data.shape[0], output.shape[-1])))
        return output, hidden, cell

    def forward(self, input, hx=None):
        if primitive.sort(hx) == "tuple":
            primitive.fail("recurrent-state", "this layer has one state, but a tuple is given")
        return self._run(input, hx, None)[:2]

class RNN(RNNBase):
    _gates = 1

    def __init__(self, input_size, hidden_size, num_layers=1, nonlinearity="tanh", *rest, **options):
        super().__init__(input_size, hidden_size, num_layers, *rest, **options)

class GRU(RNNBase):
    _gates = 3

class LSTM(RNNBase):
    _gates = 4

    def forward(self, input, hx=None):
        output, hidden, cell = self._run(input, None, None) if hx is None else self._run(input, hx[0], hx[1])
        return output, (hidden, cell)

class RNNCellBase(_Layer):
    def __init__(self, input_size, hidden_size, bias=True, device=None, dtype=None):
        gates = self._gates * hidden_size
        offset = _weight(gates, dtype=dtype) if bias else None
        primitive.set_fields(
            self,
            input_size=input_size,
            hidden_size=hidden_size,
            bias=bias,
            weight_ih=_weight(gates, input_size, dtype=dtype),
            weight_hh=_weight(gates, hidden_size, dtype=dtype),
            bias_ih=offset,
            bias_hh=offset,
        )

    def forward(self, input, hx=None):
        return torch.nn._recur_once(input, self.weight_ih, self.weight_hh, hx, None)

class RNNCell(RNNCellBase):
    _gates = 1

    def __init__(self, input_size, hidden_size, bias=True, nonlinearity="tanh", device=None, dtype=None):
        super().__init__(input_size, hidden_size, bias, device, dtype)

class GRUCell(RNNCellBase):
    _gates = 3

class LSTMCell(RNNCellBase):
    _gates = 4

    def forward(self, input, hx=None):
        hidden, cell = (None, None) if hx is None else (hx[0], hx[1])
        state = torch.nn._recur_once(input, self.weight_ih, self.weight_hh, hidden, cell)
        return state, state
