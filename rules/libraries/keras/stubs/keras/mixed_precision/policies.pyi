import keras
import primitive

class Policy:
    def __init__(self, name):
        self.name = name
        if name == "mixed_float16" or name == "mixed_bfloat16":
            self.compute_dtype, self.variable_dtype = name[6:], "float32"
        else:
            self.compute_dtype = self.variable_dtype = keras._dtype_name(name)

DTypePolicy = Policy

def _policy(dtype):
    if dtype is None:
        return global_policy()
    return dtype if primitive.sort(dtype) == "object" else Policy(dtype)

def global_policy():
    return Policy(primitive.state.get("keras.policy", "float32"))

def set_global_policy(policy):
    primitive.state["keras.policy"] = policy.name if primitive.sort(policy) == "object" else policy

dtype_policy = global_policy
set_dtype_policy = set_global_policy

def LossScaleOptimizer(inner_optimizer, *rest, **options):
    return inner_optimizer
