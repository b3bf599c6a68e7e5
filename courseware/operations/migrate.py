"""Bring a database to this release's schema, once, however many servers start together."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from sqlalchemy import Connection, Engine, func, inspect, select

from courseware.db import now
from courseware.resources import MIGRATIONS

if TYPE_CHECKING:
    from alembic.config import Config

log = logging.getLogger(__name__)
_MIGRATION_LOCK = 0x636F7572


class SchemaError(Exception):
    """A database that this release must not use."""


def alembic_config(connection: Connection | None = None) -> "Config":
    # Only a start that migrates needs Alembic, which would stay in every process's memory.
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def known_revisions() -> list[str]:
    """Oldest first. A script's name starts with its revision, which is its number."""
    return sorted(path.name.partition("_")[0] for path in MIGRATIONS.glob("versions/*.py"))


def stored_revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()


def require_known(revision: str | None, holder: str = "database") -> None:
    if revision is not None and revision not in known_revisions():
        raise SchemaError(
            f"This {holder} was written by a newer Courseware (schema {revision}; this release "
            f"knows up to {known_revisions()[-1]}). Upgrade Courseware. Nothing was changed."
        )


def upgrade(engine: Engine) -> None:
    head = known_revisions()[-1]
    with engine.connect() as connection:
        if stored_revision(connection) == head:
            return
        with schema_change(connection):
            revision = stored_revision(connection)
            require_known(revision)
            if revision not in (None, head) and engine.dialect.name == "sqlite":
                _copy_sqlite(Path(str(engine.url.database)), str(revision))
            migrate(connection, head)


def migrate(connection: Connection, revision: str) -> None:
    from alembic import command

    command.upgrade(alembic_config(connection), revision)


@contextmanager
def schema_change(connection: Connection) -> Iterator[None]:
    """One transaction, under a lock that other starting servers wait for."""
    on_sqlite = connection.dialect.name == "sqlite"
    try:
        if on_sqlite:
            # Rebuilding a table with foreign keys on would cascade into its children.
            connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
            connection.exec_driver_sql("PRAGMA busy_timeout=600000")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            connection.exec_driver_sql("BEGIN")
            connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        yield
        if on_sqlite and (broken := connection.exec_driver_sql("PRAGMA foreign_key_check").first()):
            raise SchemaError(
                f"A row of {broken[0]} points at a missing row of {broken[2]}. Nothing was changed."
            )
        connection.commit()
    finally:
        # Closing rolls back what is unfinished, and keeps these pragmas out of the pool.
        connection.invalidate()


def _copy_sqlite(file: Path, revision: str) -> None:
    copy = file.with_name(f"before-upgrade-from-{revision}-{now():%Y%m%d-%H%M%S}.sqlite3")
    # A copy that a full disk cut short must not be left looking like a good one.
    with TemporaryDirectory(dir=file.parent, prefix=".upgrade-") as folder:
        partial = Path(folder) / copy.name
        partial.touch(mode=0o600)
        with closing(sqlite3.connect(file)) as source, closing(sqlite3.connect(partial)) as target:
            source.backup(target)
        partial.replace(copy)
    log.info("Copied the database to %s before upgrading it", copy)
