"""`kinelift secrets`: the files that docker-compose's services read their key and password from."""

import os
import secrets
from pathlib import Path
from urllib.parse import quote

from kinelift.cli import flags


def main(arguments: list[str]) -> None:
    parser = flags.parser_for("secrets")
    parser.add_argument("folder", type=Path, help="every user can read the files, so keep the folder private")
    parser.add_argument("--redis", required=True, metavar="HOST:PORT")
    args = parser.parse_args(arguments)

    def settle(name: str, variable: str) -> str:
        """The environment's value, or else the one from before, or else a new one."""
        file: Path = args.folder / name
        value = os.environ.get(variable) or (file.read_text() if file.exists() else "") or secrets.token_urlsafe(24)
        file.write_text(value)
        return value

    settle("api_keys", "KINELIFT_API_KEYS")
    password = settle("redis_password", "REDIS_PASSWORD")
    escaped = "".join(f"\\x{byte:02x}" for byte in password.encode())
    (args.folder / "redis.conf").write_text(f'requirepass "{escaped}"\n')
    (args.folder / "redis_url").write_text(f"redis://:{quote(password, safe='')}@{args.redis}/0")
