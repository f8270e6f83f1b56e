"""The answers to the problems in parts of chapters 1 to 9."""

from fractions import Fraction as F
from itertools import product
from math import comb, log, prod
from statistics import NormalDist, mean, pvariance


def an_awkward_question(truthful, say_yes, say_no, p_yes):
    tokens = truthful + say_yes + say_no
    no_if_done, no_if_not = F(say_no, tokens), F(say_no + truthful, tokens)
    innocent = (1 - p_yes - no_if_done) / (no_if_not - no_if_done)
    innocent_yes = innocent * F(say_yes, tokens)
    return {
        "share": 1 - innocent,
        "both": p_yes - innocent_yes,
        "after_yes": 1 - innocent_yes / p_yes,
    }


def binomial_pmf(n, theta):
    return [comb(n, k) * theta**k * (1 - theta) ** (n - k) for k in range(n + 1)]


def many_samples_one_test(size, batches, theta, kits):
    positive = sum(binomial_pmf(size, theta)[1:])
    used = {batches + size * k: p for k, p in enumerate(binomial_pmf(batches, positive))}
    centre = sum(count * p for count, p in used.items())
    short = sum(p for count, p in used.items() if count > kits)
    bands = ["Under 2.5%", "Between 2.5% and 16%", "Over 16%"]
    return {
        "positive": positive,
        "mean": centre,
        "sd": sum((count - centre) ** 2 * p for count, p in used.items()) ** 0.5,
        "risk": bands[(short > 0.025) + (short > 0.16)],
    }


def at_the_repair_shop(cracked, weak, both, screen, battery, neither):
    if_cracked, if_whole = screen + weak * (both - screen), neither + weak * (battery - neither)
    brought = if_whole + cracked * (if_cracked - if_whole)
    return {
        "brought": brought,
        "in_shop": weak * (battery + cracked * (both - battery)) / brought,
        "if_cracked": weak * both / if_cracked,
        "link": "More common" if both * neither > screen * battery else "Less common",
    }


def two_positives(base_rate, hit_1, false_1, hit_2, false_2, threshold):
    once = base_rate / (1 - base_rate) * hit_1 / false_1
    twice = once * hit_2 / false_2
    return {
        "evidence": false_1 + base_rate * (hit_1 - false_1),
        "after_one": once / (1 + once),
        "after_two": twice / (1 + twice),
        "verdict": "Replace it" if twice > threshold / (1 - threshold) else "Leave it",
    }


def a_light_in_the_haze(lights, record, miss, false):
    def scores(seconds, false):
        ones = [[1 - miss if lit else false for lit in light[:seconds]] for light in lights]
        return [prod(p if record[i] else 1 - p for i, p in enumerate(each)) for each in ones]

    (north, south), nine = scores(8, false), scores(9, false)
    left = [name for name, p in zip(["North", "South"], scores(8, 0), strict=True) if p]
    return {
        "north": north,
        "south": south,
        "ratio": nine[0] / nine[1],
        "survivors": f"Only {left[0]}" if len(left) == 1 else "Both" if left else "Neither",
    }


def where_is_the_leak(heights, suspect, rival, thetas, pulses, echoes):
    scores = [h * binomial_pmf(pulses, t)[echoes] for h, t in zip(heights, thetas, strict=True)]
    return {
        "by_sound": heights[suspect] / heights[rival],
        "by_both": scores[suspect] / scores[rival],
        "estimate": "Section " + "ABCD"[scores.index(max(scores))],
    }


def after_the_storm(lines, calls, priors):
    belief, evidence = priors, 1
    for _ in range(calls):
        weights = [p * (lines - dead) / lines for dead, p in enumerate(belief)]
        belief, evidence = [w / sum(weights) for w in weights], evidence * sum(weights)
    weights = [p * dead for dead, p in enumerate(belief)]
    names = ["No dead lines", "One dead line", "Two dead lines", "Three dead lines"]
    return {
        "evidence": evidence,
        "all_well": belief[0],
        "mean": sum(dead * w for dead, w in enumerate(weights)) / sum(weights) / lines,
        "favourite": names[weights.index(max(weights))],
    }


def two_clerks_keep_score(priors, thetas, late):
    def chance(outcomes, kinds=range(3)):
        return sum(
            priors[k] * prod(thetas[k] if y else 1 - thetas[k] for y in outcomes) for k in kinds
        )

    def map_loss(seen, outcome):
        kind = [max(range(3), key=lambda k: chance(seen, [k]))]
        return log(chance(seen, kind) / chance([*seen, outcome], kind))

    return {
        "first": chance([True]),
        "second": chance([late[0], True]) / chance(late[:1]),
        "her_loss": -log(chance(late)),
        "his_loss": map_loss([], late[0]) + map_loss(late[:1], late[1]),
    }


def eight_limpets(smooth, ribbed, x, common):
    def fitted(*classes):
        shared = sum(len(ys) * pvariance(ys) for ys in classes) / sum(map(len, classes))
        return [NormalDist(mean(ys), shared**0.5) for ys in classes]

    wrong = 0
    for (own, other), i in product([(smooth, ribbed), (ribbed, smooth)], range(4)):
        right, rival = fitted(own[:i] + own[i + 1 :], other)
        wrong += rival.pdf(own[i]) > right.pdf(own[i])
    if_smooth, if_ribbed = fitted(smooth, ribbed)
    return {
        "variance": if_smooth.variance,
        "p_ribbed": if_ribbed.pdf(x) / (if_ribbed.pdf(x) + common * if_smooth.pdf(x)),
        "errors": {0: "None", 1: "One", 2: "Two"}.get(wrong, "Three or more"),
    }
