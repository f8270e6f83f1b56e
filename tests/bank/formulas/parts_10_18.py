"""The answers to the problems in parts of chapters 10 to 18."""

from fractions import Fraction
from math import exp, log

import numpy as np
from scipy import integrate, optimize, special, stats


def _rescaled(weights):
    return [each / sum(weights) for each in weights]


def complaints_from_one_corridor(
    corridor_size, floor_size, hotel_size, corridor_prior, floor_prior, hotel_prior, n
):
    corridor, floor, hotel = _rescaled(
        [
            corridor_prior / corridor_size**n,
            floor_prior / floor_size**n,
            hotel_prior / hotel_size**n,
        ]
    )
    return {
        "floor_odds": floor / hotel,
        "corridor_chance": corridor,
        "after_test": floor / (1 - corridor),
    }


def a_stray_bag_of_post(houses, length, rule_weight, seen, house, near, far):
    street = range(1, houses + 1)
    runs = [street[start : start + length] for start in range(houses - length + 1)]
    priors = dict.fromkeys([street[::2], street[1::2]], rule_weight / 2)
    priors |= dict.fromkeys(runs, (1 - rule_weight) / len(runs))
    joints = [p * all(x in h for x in seen) / len(h) ** len(seen) for h, p in priors.items()]
    posterior = dict(zip(priors, _rescaled(joints), strict=True))

    def vote(x):
        return sum(p for h, p in posterior.items() if x in h)

    return {
        "side_chance": sum(p for h, p in posterior.items() if h.step == 2),
        "membership": vote(house),
        "next_letter": sum(p / len(h) for h, p in posterior.items() if house in h),
        "likelier": "The far house" if vote(far) > vote(near) else "The near house",
    }


def newts_in_the_pond(
    trap_hit, trap_false, trap_price, water_hit, water_false, water_price, against, target
):
    trap, water = (
        stats.entropy([float(q), float(1 - q)], [float(r), float(1 - r)])
        for q, r in [(trap_hit, trap_false), (water_hit, water_false)]
    )
    return {
        "step": trap,
        "cost": log(against * target) / (trap / trap_price),
        "cheaper": "The traps" if trap / trap_price > water / water_price else "The water samples",
    }


def a_wet_weekend(saturday, both, third, weekends, wet_saturdays, wet_both):
    # What a buyer gains if both days are wet, if only Saturday is, and if Saturday is dry.
    first_gains = np.array([100, 100, 0]) - saturday
    second_gains = np.array([100, 0, 0]) - both
    third_gains = np.array([100, 0, third]) - third
    unknowns = np.column_stack([np.ones(3), -first_gains])
    profit, _ = np.linalg.lstsq(unknowns, third_gains - second_gains, rcond=None)[0]
    mended = Fraction(100 * both, saturday)
    gains = wet_both * (100 - mended) - (wet_saturdays - wet_both) * mended
    return {
        "implied": mended / 100,
        "trade": "Buy it from her" if profit > 0 else "Sell it to her",
        "sure_profit": abs(profit),
        "average_profit": gains / weekends,
    }


def forgiving_a_stray(
    step, multiples, odd_one, probe, prior, stray_rate, lowest, highest, slope, observed
):
    concepts = [range(step, 101, step), range(1, 101)]
    weights = [prior, 1 - prior]
    for y in [*multiples, odd_one]:
        chances = [(1 - stray_rate) * (y in h) / len(h) + stray_rate / 100 for h in concepts]
        weights = _rescaled([w * p for w, p in zip(weights, chances, strict=True)])
    belief = float(sum(w for w, h in zip(weights, concepts, strict=True) if probe in h))

    def respond(power):
        return lowest + (highest - lowest) * special.expit(power * special.logit(belief))

    return {
        "belief": belief,
        "rating": respond(float(slope)),
        "fitted_slope": optimize.brentq(lambda power: respond(power) - observed, 0, 1),
    }


def pots_for_each_good_one(usual, worth, n, k):
    a, b = float(usual * worth + k), float((1 - usual) * worth + n - k)
    # The derivatives of the log densities. His is proportional to (ψ - 1)^(b - 1) / ψ^(a + b).
    return {
        "a": a,
        "her_peak": optimize.brentq(lambda t: (a - 1) / t - (b - 1) / (1 - t), 0.01, 0.99),
        "his_peak": optimize.brentq(lambda psi: (b - 1) / (psi - 1) - (a + b) / psi, 1.01, 100),
        "expected_pots": 1 + stats.betaprime.mean(b, a),
    }


def six_trays_of_seedlings(xs, ys, noise_sd, prior_sd, x_new):
    """By conditioning the joint Gaussian of the outputs, with no posterior for the weights."""

    def covariance(left, right):
        return float(prior_sd) ** 2 * (1 + np.outer(left, right))

    noise = float(noise_sd) ** 2
    inverse = np.linalg.inv(covariance(xs, xs) + noise * np.eye(len(xs)))
    at_0, at_1, at_new = covariance([0, 1, x_new], xs) @ inverse @ ys
    across = covariance([x_new], xs)
    doubt = (covariance([x_new], [x_new]) - across @ inverse @ across.T).item()
    signs = np.sign(inverse @ ys)[[0, 2, 3, 5]]
    patterns = {
        (1, -1, -1, 1): "Positive at both ends and negative in the middle",
        (-1, 1, 1, -1): "Negative at both ends and positive in the middle",
    }
    return {
        "slope": at_1 - at_0,
        "prediction": at_new,
        "spread": (noise + doubt) ** 0.5,
        "pattern": patterns.get(tuple(signs), "Neither of these"),
    }


def a_suspect_fuel_pump(reading, noise_sd, drift_sd, vague_sd, prior):
    def factor(sd, power=0):
        """The average over the prior of w ** power times the likelihood ratio."""

        def term(w):
            ratio = exp((reading**2 - (reading - w) ** 2) / (2 * noise_sd**2))
            return w**power * ratio * exp(-((w / sd) ** 2) / 2) / (sd * (2 * np.pi) ** 0.5)

        return integrate.quad(term, reading - 12 * noise_sd, reading + 12 * noise_sd)[0]

    total, vague = prior * factor(drift_sd) + 1 - prior, factor(vague_sd)
    winner = "a drift" if vague > 1 else "an exact pump"
    return {
        "bayes_factor": factor(drift_sd),
        "faulty": 1 - (1 - prior) / total,
        "expected_error": prior * factor(drift_sd, power=1) / total,
        "vague_verdict": "Under 3 either way" if 1 / 3 < vague < 3 else f"Over 3 for {winner}",
    }


def quiet_nights_on_call(a, b, nights, total, heights, observed):
    rate = stats.gamma.mean(a + total, scale=1 / (b + nights))
    share = np.mean(np.repeat(list(heights), list(heights.values())) >= observed)
    return {
        "rate": rate,
        "expected_quiet": nights * stats.poisson.pmf(0, rate),
        "share": share,
        "verdict": "Her record stands out" if share < 0.1 else "Her record does not stand out",
    }
