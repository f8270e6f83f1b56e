"""The answers to the problems in parts of chapters 19 to 27."""

from fractions import Fraction as F
from itertools import pairwise, product
from math import comb, cosh, prod, tanh
from statistics import NormalDist

import numpy as np


def said_three_times(
    vocabulary, urgent_words, routine_words, in_urgent, in_routine, against, threshold
):
    bags = [(in_urgent, urgent_words), (in_routine, routine_words)]
    once = [F(k + 1, n + vocabulary) for k, n in bags]
    # The third moment of a Beta density with whole pseudo-counts.
    thrice = [F(comb(k + 3, 3), comb(n + vocabulary + 2, 3)) for k, n in bags]
    plug_in = once[0] ** 3 / (once[0] ** 3 + against * once[1] ** 3)
    proper = thrice[0] / (thrice[0] + against * thrice[1])
    verdicts = {(True, True): "Both", (True, False): "Only the plug-in", (False, False): "Neither"}
    return {
        "ratio": once[0] / once[1],
        "plug_in": plug_in,
        "proper": proper,
        "flagged": verdicts[plug_in > threshold, proper > threshold],
    }


def a_trial_pit(soft, deep, repair, hit, false_alarm, fee):
    """Tries every plan of what to build after a fail and after a pass."""

    def loss(deep_after_fail, deep_after_pass):
        if_soft = hit * deep_after_fail + (1 - hit) * deep_after_pass
        if_firm = false_alarm * deep_after_fail + (1 - false_alarm) * deep_after_pass
        return soft * (if_soft * deep + (1 - if_soft) * repair) + (1 - soft) * if_firm * deep

    now = min(loss(0, 0), loss(1, 1))
    with_pit = min(loss(*plan) for plan in product([0, 1], repeat=2))
    odds = soft / (1 - soft) * (1 - hit) / (1 - false_alarm)
    return {
        "loss_now": now,
        "after_pass": odds / (1 + odds),
        "loss_with_pit": with_pit,
        "verdict": "Dig the pit" if with_pit + fee < now else "Do without it",
    }


def two_short_chains(chain_a, chain_b):
    kept = np.array([chain_a, chain_b])[:, -5:]
    within = kept.var(axis=1).mean()
    accepted = np.mean([x != y for chain in (chain_a, chain_b) for x, y in pairwise(chain)])
    return {
        "estimate": kept.mean(),
        "within": within,
        "r_hat": (1 + kept.mean(axis=1).var() / within) ** 0.5,
        "fault": f"The steps are too {'small' if accepted > 0.5 else 'large'}",
    }


def the_best_of_three_wheats(gains, sigma, narrow, wide):
    taus = narrow, wide
    means = [gains[0] / sigma**2 / (1 / sigma**2 + 1 / tau**2) for tau in taus]
    estimates = [NormalDist(0, tau) + NormalDist(0, sigma) for tau in taus]
    evidence = [prod(map(each.pdf, gains)) for each in estimates]
    expected = np.average(means, weights=evidence)
    return {
        "if_varied": means[1],
        "p_varied": evidence[1] / sum(evidence),
        "expected": expected,
        "short_cut": "Higher" if means[np.argmax(evidence)] > expected else "Lower",
    }


def the_first_train(frost, stuck_if, held_if, pair, known):
    def toss(chance, happens):
        return chance if happens else 1 - chance

    joint = {
        (f, s, h, s | h): toss(frost, f) * toss(stuck_if[1 - f], s) * toss(held_if[1 - f], h)
        for f, s, h in product([0, 1], repeat=3)
    }

    def chance(**values):
        wanted = [("FSHL".index(name), value) for name, value in values.items()]
        return sum(p for case, p in joint.items() if all(case[i] == v for i, v in wanted))

    def factorises(given):
        x, y = ({name: 1} for name in "FSHL" if name in pair)
        together = chance(**x, **y, **given) * chance(**given)
        return together == chance(**x, **given) * chance(**y, **given)

    names = [name for name in "FSHL" if name in known]
    findings = (dict(zip(names, each, strict=True)) for each in product([0, 1], repeat=len(names)))
    return {
        "both": chance(S=1, H=1),
        "blame": chance(H=1, L=1) / chance(L=1),
        "seeing": chance(S=0, L=1) / chance(S=0),
        "separated": "Yes" if all(map(factorises, findings)) else "No",
    }


def eight_paper_planes(flights, intercept, per_clip):
    design = np.array([(1, wing, clip) for clip, wing, _ in product([-1, 1], repeat=3)])
    weights, (squares,), *_ = np.linalg.lstsq(design, np.array(flights), rcond=None)
    assert np.allclose(weights[[0, 2]], [intercept, per_clip])
    variance = squares / (8 - 3)

    def ratio(data):
        misses = (data - data @ design @ np.linalg.pinv(design)) ** 2
        return misses[..., 4:].sum(axis=-1) / misses[..., :4].sum(axis=-1)

    replicated = np.random.default_rng(1).normal(size=(4000, 8))
    below = np.mean(ratio(replicated) < ratio(np.array(flights)))
    failure = f"It fails because planes with a clip vary {'more' if below > 0.5 else 'less'}"
    return {
        "weight": weights[1],
        "noise": variance**0.5,
        "reach": 2.57 * (variance * np.linalg.inv(design.T @ design)[1, 1]) ** 0.5,
        "check": "It passes" if 0.05 < below < 0.95 else failure,
    }


def betting_on_an_upset(games, wins, tau, peak, lead, prize):
    rows = list(zip((1, 2), games, wins, strict=True))
    ws = np.linspace(0, 2, 2001)
    log_likelihood = sum(k * ws * x - n * np.logaddexp(0, ws * x) for x, n, k in rows)
    assert abs(ws[np.argmax(log_likelihood - ws**2 / (2 * tau**2))] - peak) < 0.006

    curvature = tau**-2 + sum(n * (x / 2 / cosh(peak * x / 2)) ** 2 for x, n, _ in rows)
    sd = curvature**-0.5
    upset = 0.5 - sum(tanh(lead * w / 2) for w in (peak - sd, peak + sd)) / 4
    return {
        "curvature": curvature,
        "spread": lead * sd,
        "upset": upset,
        "verdict": "Take the bet" if upset * prize > 1 - upset else "Refuse it",
    }


def a_survey_of_ponds(counts, weight, chance):
    """EM for two coins, of which one never gives heads."""
    seen = [k for k, count in enumerate(counts) for _ in range(count)]

    def e_step(weight, chance):
        occupied = [weight * comb(3, k) * chance**k * (1 - chance) ** (3 - k) for k in seen]
        return [p / (p + (1 - weight) * (k == 0)) for k, p in zip(seen, occupied, strict=True)]

    shares = e_step(float(weight), float(chance))
    refitted = np.mean(shares), np.average(seen, weights=shares) / 3
    return {
        "share": shares[0],
        "new_weight": refitted[0],
        "new_chance": refitted[1],
        "next_share": "Higher" if e_step(*refitted)[0] > shares[0] else "Lower",
    }


def a_reservoir_forecast(
    slow_sd, quick_sd, noise_sd, slow_length, quick_length, ahead, reading, later
):
    """Conditions the two readings through their precision matrix."""
    gaps = np.array([[0, ahead], [ahead, 0]])
    curves = [(slow_sd, slow_length), (quick_sd, quick_length)]
    kernel = sum(sd**2 * np.exp(-((gaps / length) ** 2) / 2) for sd, length in curves)
    precision = np.linalg.inv(kernel + noise_sd**2 * np.eye(2))
    mean, sd = -precision[1, 0] / precision[1, 1] * reading, precision[1, 1] ** -0.5
    place = ["Below", "Inside", "Above"][np.digitize((later - mean) / sd, [-2, 2])]
    return {
        "covariance": kernel[0, 1],
        "forecast": mean,
        "doubt": sd,
        "outcome": f"{place} the band",
    }
