"""What passes between a stream's gateway and its worker. It is all pub/sub, which Redis never writes to disk.

The worker listens on `frames(id)` and says HELLO on `answers(id)`. The gateway sends the options, and then one
`Parcel` at a time. The worker ends its reply to each with DONE, so frames wait in the gateway, where the newest wins.
"""

from pydantic import BaseModel

# The first byte of a worker's message. After HELLO comes its name; after the others, lines for the client.
HELLO, DONE, MORE, REFUSED, LEAVING = b"h", b"d", b"m", b"r", b"l"
END = b"end"


def frames(stream: str) -> str:
    return f"kinelift:frames:{stream}"


def answers(stream: str) -> str:
    return f"kinelift:answers:{stream}"


class Parcel(BaseModel):
    index: int
    time: float
    dropped: int = 0
    keypoints: bool  # whether the content is a `Note`, and no picture

    def pack(self, content: bytes) -> bytes:
        return self.model_dump_json().encode() + b"\n" + content

    @classmethod
    def unpack(cls, message: bytes) -> tuple["Parcel", bytes]:
        head, _, content = message.partition(b"\n")
        return cls.model_validate_json(head), content
