"""`serve`, `gateway` and `worker`."""

from kinelift.cli import flags
from kinelift.settings import Settings


def serve(arguments: list[str]) -> None:
    from kinelift import supervisor

    supervisor.run(_settings("serve", arguments, "redis_url"))


def gateway(arguments: list[str]) -> None:
    from kinelift.app import main

    main.run(_settings("gateway", arguments, "workers"))


def worker(arguments: list[str]) -> None:
    from kinelift.worker.service import main

    main.run(_settings("worker", arguments, "workers", "host", "port"))


def _settings(command: str, arguments: list[str], *unused: str) -> Settings:
    parser = flags.parser_for(command)
    flags.add(parser, Settings, [name for name in Settings.model_fields if name not in unused])
    return flags.settings_from(parser.parse_args(arguments))
