"""Import this before matplotlib's artists, to spare a third of the time that they take to load.

That time goes on a table of properties for each class's docstrings. `help` says where to find it.
"""

from matplotlib import artist

WHERE = "To list the properties, call matplotlib.artist.setp(artist)."

vars(artist)["kwdoc"] = lambda _: WHERE
artist.Artist._update_set_signature_and_docstring = classmethod(lambda _: None)  # type: ignore[attr-defined]
