"""Takes files, suggests roots and builds."""

from fastapi import APIRouter

router = APIRouter()
