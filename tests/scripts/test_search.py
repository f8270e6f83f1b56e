"""What a student types, and where the first result must land. Node ranks the built data."""

import re
from functools import cache

import pytest

from tests.support.built import index_of, parse, text_without
from tests.support.node import scripts
from tests.support.sources import CHAPTERS, PAGES

# A place is the start of a page's name and an id: the place's own, or that of a section round it.
TERMS = {
    "04#term-evidence": "evidence; Evidence; marginal likelihood; normalizing constant",
    "04#term-prior": "prior; PRIORS; the prior; What is a prior?; prior distribution",
    "04#term-likelihood": "likelihood; liklihood; likelyhood",
    "04#term-bayes-rule": "Bayes theorem; Bayes's rule; Bayes’ law; baye's rule; bayesrule; "
    "bayes thoerem; Bayesian theorem; Bayes rule formula",
    "04#ex-monty": "Monty Hall; monty-hall; Monte Hall; Exercise 4.6; three doors",
    "01#or-and-not": "mutually exclusive; union; inclusion-exclusion",
    "02#term-variance": "variance; varience",
    "02#term-probability-mass-function": "pmf; probability mass function (PMF)",
    "02#term-expected-value": "mean; expectation",
    "02#term-probability-density-function": "pdf; PDFs; p.d.f.; density; densities",
    "02#term-gaussian": "Gaussian; Normal; normal distribution; gausian; bell curve",
    "03#term-independence": "independent; independance",
    "03#term-marginal-distribution": "marginalization; marginalise; summing out",
    "03#ex-simpson": "Simpson's paradox; simpsons paradox",
    "04#term-hypothesis": "hypotheses",
    "05#parameters": "iid; i.i.d.; I.I.D; i i d; Bernoulli; bernouli",
    "06#term-maximum-likelihood-estimate": "MLE; mles; maximum-likelihood; max likelihood; "
    "max like",
    "06#term-overfitting": "over-fitting; over fitting; overfit",
    "07#term-map-estimate": "MAP; map; maximum a posteriori; maximum a posterior; MAP estimator",
    "09#term-naive-bayes": "naïve Bayes; naive bayes; Naive-Bayes; naive Bayesian",
    "09#term-quadratic-discriminant-analysis": "QDA; qda",
    "09#term-linear-discriminant-analysis": "LDA",
    "09#term-cross-validation": "crossvalidation; cross validation",
    "09#term-mahalanobis-distance": "Mahalanobis; mahal; Mahalonobis distance",
    "10#term-occams-razor": "Occam; Ockham's razor; ockhams razor; Occam’s Razor",
    "11#term-generalisation-gradient": "generalization gradient",
    "12#term-kullback-leibler-divergence": "KL; K-L divergence; Kullback-Leibler; kullback",
    "14#term-coefficient-of-determination": "R²; R^2",
    "14#term-squared-correlation": "r²; r squared",
    "15#term-beta-density": "Beta; β distribution",
    "15#term-pseudo-count": "pseudocounts; pseudo counts",
    "16#term-regularisation": "regularization; regularisation",
    "17#term-minimum-description-length": "MDL; minimum description length (MDL)",
    "matrices#term-matrix": "matrices",
}
LIBRARY = {
    "api#bayescore.Belief.update": "Belief.update; belief.update(); bc.Belief.update",
    "api#bayescore.Belief.log_evidence": "log_evidence; log_evidnce",
    "api#bayescore.GaussianClassifier": "GaussianClassifier; gaussianclassifier",
    "api#bayescore.Belief": "Belief",
    "api#bayescore.Beta": "bc.Beta",
}
OTHERS = {
    "04#equation-eq-bayes": "equation 4.1; (4.1); eq. 4.1",
    "04#fig-hotels": "equal priors same shape as the likelihood",
    "04#which-hotel": "holiday curtains",
    "07#ch-posterior": "chapter 7",
    "09#fig-regions": "Figure 9.4",
    "15#ch-continuous": "drawing pin",
    "03#which-way-round": "Example 2",
    "10#elimination-is-not-enough": "We Should Emulate in Machine For",
    "10#suspicious-coincidences": "formalising likelihood",
    "07#three-steps-by-hand": "The Marginal Probability of the Data",
}
SYMBOLS = {
    "22#a-prior-that-describes-the-league": r"κ; kappa; \kappa",
    "04#which-hotel": r"∝; \propto",
    "01#conditioning-when-you-learn-something": r"P(A|B); p(x | y); $P(B \mid A)$",
    "04#the-rule": "p(D|h); P(h|D); P(D)",
    "02#centre-and-spread": "E[X]; σ",
    "10#suspicious-coincidences": "|h|",
    "matrices#the-transpose": "A^T",
}
LANDINGS = [
    (query, place)
    for table in (TERMS, LIBRARY, OTHERS, SYMBOLS)
    for place, queries in table.items()
    for query in queries.split("; ")
]


@pytest.fixture(scope="module")
def call(site):
    built = [site / "searchindex.js", *site.glob("_static/*/finding/stemmer.js")]
    names = ["words", "formulas", "ranking", "excerpts"]
    with scripts(*built, *(f"finding/{name}.js" for name in names)) as call:
        call("() => { globalThis.search = BookSearch.over(SEARCH_PLACES); }")
        yield call


@pytest.fixture(scope="module")
def search(call):
    return lambda query: call("(query) => search(query)", query)


def ids_around(site, url):
    """Of the element that `url` names and of all that hold it, with their labels."""
    page, anchor = url.split(".html#")
    element = index_of(site, page)[f"#{anchor}"][0]
    holders = [element, *element.parents]
    labels = [span for each in holders for span in each.find_all("span", recursive=False)]
    return {each.get("id") for each in holders + labels}


@pytest.mark.parametrize(("query", "place"), LANDINGS)
def test_the_first_result(site, call, query, place):
    best = call("(query) => search(query).results[0]", query)
    page, anchor = place.split("#")
    assert best["url"].startswith(f"book/{page}"), best
    assert anchor in ids_around(site, best["url"]), best
    assert best["text"]


def test_every_name_in_the_index_finds_its_own_place_first(site, call):
    entries = {
        re.split(r" \(see |, Chapter|, Matrices", item.text)[0]: item.a["href"]
        for item in parse(site, "genindex").select(".book-index h2:not(#library) + ul li")
    }
    assert len(entries) > 300
    firsts = call("(names) => names.map((name) => search(name).results[0].url)", list(entries))
    assert dict(zip(entries, firsts, strict=True)) == entries


def test_every_slides_title_finds_its_sections(site, search):
    """Only the definition of a term that has the very same name may come before them."""
    rows = parse(site, "book/slides").select(".slide-titles tbody tr")
    assert len(rows) > 50
    for row in rows:
        results = search(row.td.text)["results"]
        leading = [each["url"] for each in results if each["kind"] not in ("term", "mention")]
        wanted = {f"book/{link['href']}" for link in row.select("a")}
        assert wanted <= set(leading[: len(wanted) + 1]), row.td.text
        assert wanted & {each["url"] for each in results[:3]}, row.td.text


@pytest.mark.parametrize("query", ["knowing host", "P(A|B)"])
def test_solutions_follow_the_teaching(search, query):
    kinds = [each["kind"] for each in search(query)["results"]]
    assert {"section", "exercise"} & set(kinds[: kinds.index("solution")])


@pytest.mark.parametrize(
    ("query", "lacks", "is_whole"),
    [
        ("Jeffreys prior", ["jeffreys"], False),
        ("Fisher information", [], False),
        ("holiday curtains", [], False),
        ("drawing pin", [], True),
        ("What is a prior?", [], True),
    ],
)
def test_a_partial_match_says_so(search, query, lacks, is_whole):
    best = search(query)["results"][0]
    assert (best["lacks"], best["isWhole"]) == (lacks, is_whole)


def test_a_method_is_followed_by_its_namesakes(search):
    titles = [each["title"] for each in search("bc.Joint.where")["results"]]
    assert titles[:2] == ["bayescore.Joint.where", "bayescore.Network.where"]


def test_a_correction_or_a_missing_word_is_owned_up_to(search):
    assert search("liklihood")["corrected"] == "likelihood"
    assert search("likelihood")["corrected"] == search("pseudocounts")["corrected"] == ""
    assert search("Weibull distribution")["missing"] == ["weibull"]


@pytest.mark.parametrize(
    "query", ["", "  ", "?!", "(((", "\\(", "zzzzzz", "__proto__", "ζ", "∮", "q" * 9999]
)
def test_nonsense_finds_nothing(search, query):
    assert search(query)["results"] == []


def test_no_hint_or_reply_is_in_the_data(site):
    data = (site / "searchindex.js").read_text("utf-8")
    prose = " ".join(
        text_without(parse(site, name).article, ".question-feedback") for name in PAGES
    )
    for name in CHAPTERS:
        notes = [note.text for note in parse(site, name).select(".question-feedback p")]
        phrases = [each for note in notes for each in re.findall(r"[a-z ]{30,}", note)]
        assert phrases
        assert [each for each in phrases if each in data and each not in prose] == []


def test_every_place_is_on_its_page(site, call):
    for url, anchors in call("() => SEARCH_PLACES.map((p) => [p.url, p.passages.map(([a]) => a)])"):
        page, _, anchor = url.partition("#")
        ids = ids_on(site, page)
        assert {anchor, *anchors} - {""} <= ids, url


@cache
def ids_on(site, page):
    return set(re.findall(r' id="([^"]+)"', (site / page).read_text("utf-8")))


def test_an_excerpt_shows_the_match_and_cuts_no_formula(call):
    text = "Filler words. " * 40 + r"Two priors \(P(h \mid D) + 1\) differ." + " More." * 40
    pieces = call("(text) => SearchExcerpts.excerpt(text, ['prior'], 30)", text)
    special = [(piece["kind"], piece["text"]) for piece in pieces if piece["kind"] != "plain"]
    assert special == [("match", "priors"), ("formula", r"\(P(h \mid D) + 1\)")]
    assert pieces[0]["text"] == pieces[-1]["text"] == "…"
