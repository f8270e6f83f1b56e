import shutil

import pytest

from tests.support.homework import Course


@pytest.fixture
def course(tmp_path):
    return Course(tmp_path)


@pytest.fixture(scope="session")
def _issued_once(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("issued"))
    course.sheets()
    return course.folder


@pytest.fixture
def issued(course, _issued_once):
    """A course whose sheets have been made."""
    shutil.copytree(_issued_once, course.folder, dirs_exist_ok=True)
    return course
