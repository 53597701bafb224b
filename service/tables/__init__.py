"""Tables: matches that people play from several machines, with the server as referee."""

from fastapi import APIRouter

from handscan.service.tables import page, routes
from handscan.service.tables.room import Room

router = APIRouter()
router.include_router(routes.router)
router.include_router(page.router)

__all__ = ["Room", "router"]
