"""Training data, recipes and the training loop. It needs only torch, numpy and safetensors."""
