import shutil
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory

from courseware.operations import migrate
from courseware.resources import MIGRATIONS
from courseware.schema import metadata
from tests.factories import enrol, make_course
from tests.operations.contents import contents

NEXT_RELEASE = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "next", {head!r}

def upgrade():
    with op.batch_alter_table("courses", recreate={recreate!r}) as courses:
        courses.add_column(sa.Column("motto", sa.Text))
    {then}
"""


@pytest.fixture
def next_release(engine, tmp_path, monkeypatch):
    """Adds a revision that, on SQLite, rebuilds a table on which many others depend."""

    def add(then="pass"):
        folder = shutil.copytree(MIGRATIONS, tmp_path / "migrations")
        recreate = "always" if engine.dialect.name == "sqlite" else "auto"
        script = NEXT_RELEASE.format(
            head=migrate.known_revisions()[-1], recreate=recreate, then=then
        )
        (folder / "versions" / "next_release.py").write_text(script)
        monkeypatch.setattr(migrate, "MIGRATIONS", folder)

    return add


def test_models_and_migrations_are_equal(engine):
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata()) == []


def test_the_scripts_are_named_in_their_order():
    scripts = ScriptDirectory.from_config(migrate.alembic_config()).walk_revisions()
    assert [script.revision for script in scripts][::-1] == migrate.known_revisions()


def test_an_upgrade_keeps_every_row_and_copies_sqlite_first(settings, engine, db, next_release):
    enrol(db, make_course(db))
    before = contents(settings)
    next_release()
    migrate.upgrade(engine)
    assert migrate.stored_revision(db.connection()) == "next"
    assert contents(settings) == before
    if engine.dialect.name == "sqlite":
        (copy,) = settings.data.glob("before-upgrade-*")
        with closing(sqlite3.connect(copy)) as old:
            assert old.execute("SELECT count(*) FROM enrolments").fetchone() == (2,)


def test_a_failed_upgrade_changes_nothing(engine, next_release):
    head = migrate.known_revisions()[-1]
    next_release(then="raise ValueError('midway')")
    with pytest.raises(ValueError, match="midway"):
        migrate.upgrade(engine)
    with engine.connect() as connection:
        assert migrate.stored_revision(connection) == head
        assert "motto" not in list(connection.exec_driver_sql("SELECT * FROM courses").keys())


def test_a_database_newer_than_the_code_is_refused(run, settings, engine):
    with engine.connect() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(migrate.SchemaError, match="newer Courseware"):
        migrate.upgrade(engine)
    result = run(settings, "doctor")
    assert result.exit_code == 1 and "newer Courseware" in result.output
