"""The role {deck}`ch-bayes`, or {deck}`words <ch-bayes>`, which links to a chapter's deck.

An edition gives it a dagger if the chapter is left out, as it does any reference.
"""

from __future__ import annotations

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.docutils import ReferenceRole
from sphinx.util.osutil import relative_uri

from .reading import address_of, decks_of


class DeckRole(ReferenceRole):
    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        words = nodes.inline("", self.title if self.has_explicit_title else "Slides")
        link = addnodes.pending_xref("", words, refdomain="", reftype="deck", refexplicit=True)
        link["reftarget"], link["refdoc"] = self.target, self.env.docname
        link["has_own_words"] = self.has_explicit_title
        self.set_source_info(link)
        return [link], []


def resolve(
    app: Sphinx, env: BuildEnvironment, link: addnodes.pending_xref, words: nodes.Element
) -> nodes.Element | None:
    """Sphinx reports what this leaves unresolved. Paper gets the deck's address in the site."""
    page, _ = env.domaindata["std"]["anonlabels"].get(link["reftarget"], ("", ""))
    if link["reftype"] != "deck" or page not in decks_of(env):
        return None
    if app.builder.format != "html":
        return words if link["has_own_words"] else nodes.inline("", address_of(page))
    address = relative_uri(app.builder.get_target_uri(link["refdoc"]), address_of(page))
    title = f"Slides: {decks_of(env)[page][0].title}"
    return nodes.reference("", "", words, refuri=address, internal=True, reftitle=title)


def setup(app: Sphinx) -> None:
    app.add_role("deck", DeckRole())
    app.connect("missing-reference", resolve)
