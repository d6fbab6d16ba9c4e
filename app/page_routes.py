"""The web page, and the sample clip behind its button."""

from pathlib import Path

from fastapi import APIRouter
from fastapi.responses import FileResponse

from kinelift import downloads
from kinelift.app.context import Shared

router = APIRouter(tags=["page"])

STATIC = Path(__file__).parent / "static"
POLICY = "default-src 'self'; media-src 'self' blob:; img-src 'self' blob: data:; frame-ancestors 'none'"


@router.get("/", include_in_schema=False)
async def page() -> FileResponse:
    return FileResponse(STATIC / "index.html", headers={"Content-Security-Policy": POLICY, "Cache-Control": "no-cache"})


@router.post("/sample", response_class=FileResponse, responses={200: {"content": {"video/mp4": {}}}})
def sample(context: Shared) -> FileResponse:
    """A real clip to try. The service downloads it the first time, which is why this is a POST."""
    return FileResponse(downloads.SAMPLE.files(context.settings.cache)[0], media_type="video/mp4")
