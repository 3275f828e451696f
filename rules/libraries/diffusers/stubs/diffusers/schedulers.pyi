import primitive
import torch
from easydict import EasyDict
from transformers import _OpenOutput

class DDPMScheduler:
    save_pretrained = primitive.nothing
    init_noise_sigma = 1.0

    def __init__(self, num_train_timesteps=1000, *rest, **options):
        total = num_train_timesteps
        config = EasyDict({"prediction_type": "epsilon", **options}, num_train_timesteps=total)
        rates = torch.empty(total)
        primitive.set_fields(
            self, config=config, betas=rates, alphas=rates, alphas_cumprod=rates, timesteps=rates.long()
        )

    @classmethod
    def from_pretrained(cls, *rest, **options):
        return cls(primitive.dynamic, prediction_type=primitive.some_text)

    from_config = from_pretrained

    def __len__(self):
        return self.config.num_train_timesteps

    def set_timesteps(self, *rest, **options):
        self.timesteps = torch.empty(primitive.dynamic, dtype=torch.int64)

    def scale_model_input(self, sample, timestep=None):
        return sample

    def add_noise(self, original_samples, noise, timesteps):
        rates = original_samples.new_empty((timesteps.numel(), *[1 for _ in original_samples.shape[1:]]))
        return rates * original_samples + rates * noise

    get_velocity = add_noise

    def step(self, model_output, timestep, sample, *rest, return_dict=True, **options):
        # A model that learns the variance has twice the channels.
        learns = self.config.get("variance_type") in ("learned", "learned_range") or not primitive.is_known(
            len(self)
        )
        previous = sample if learns else sample + model_output
        output = _OpenOutput(prev_sample=previous, pred_original_sample=previous)
        return output if return_dict else output.to_tuple()
