"""Settings, read from PARADIGMATA_* environment variables."""

from pathlib import Path

from platformdirs import user_data_path
from psutil import virtual_memory
from pydantic import Field, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from paradigmata.errors import InputError


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="PARADIGMATA_", env_ignore_empty=True)

    home: Path = Field(default_factory=lambda: user_data_path("paradigmata", appauthor=False))
    database_url: str | None = None
    login: bool = False
    path_prefix: str = Field(default="", pattern=r"^(/[\w.~-]+)*$")
    cache_mb: int = Field(default_factory=lambda: max(600, virtual_memory().total // 4 >> 20), ge=1)
    tatoeba_url: str = "https://downloads.tatoeba.org/exports/per_language"


def read_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        problem = error.errors()[0]
        raise InputError(f"PARADIGMATA_{str(problem['loc'][0]).upper()} is not valid: {problem['msg']}.") from None
