"""The lifters that can be served by name: those in the package, and those that the operator installed."""

from pathlib import Path

from kinelift.errors import BadInputError
from kinelift.settings import Settings

SHIPPED = Path(__file__).parent / "models" / "weights"


def available(settings: Settings) -> dict[str, Path]:
    return {
        path.stem: path for folder in (settings.models_dir, SHIPPED) for path in sorted(folder.glob("*.safetensors"))
    }


def find(name: str, settings: Settings) -> Path:
    models = available(settings)
    if name not in models:
        raise BadInputError(f"There are no trained weights for the model {name!r}. Choose from: {', '.join(models)}.")
    return models[name]
