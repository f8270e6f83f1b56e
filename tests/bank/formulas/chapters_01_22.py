"""The answers to the problems of chapters 1 to 22 that ask for one number."""

import statistics
from fractions import Fraction as F
from itertools import count, product
from math import comb, erf, exp, factorial, log, log2, prod, sqrt


def share(weights, i=0):
    weights = list(weights)
    return weights[i] / sum(weights)


def dot(xs, ys):
    return sum(x * y for x, y in zip(xs, ys, strict=True))


def flips(theta, ones, zeros):
    return theta**ones * (1 - theta) ** zeros


def flat_evidence(ones, zeros):
    return F(factorial(ones) * factorial(zeros), factorial(ones + zeros + 1))


def divergence(qs, rs):
    return sum(q * log(q / r) for q, r in zip(qs, rs, strict=True))


def coin_divergence(q, r):
    return divergence([q, 1 - q], [r, 1 - r])


def agreement(ratings, predictions):
    missed = sum((y - p) ** 2 for y, p in zip(ratings, predictions, strict=True))
    return 1 - missed / (len(ratings) * statistics.pvariance(ratings))


def size_weighted(prior, members, examples):
    return prior * F(1, len(members)) ** len(examples) * all(x in members for x in examples)


# Chapters 1 to 4


def both_at_once(p_a, p_b, p_neither):
    only_b = 1 - p_a - p_neither
    return p_b - only_b


def a_glimpse_of_the_number(n, step, limit, is_told_multiple):
    return F(n // step - limit // step, n // step if is_told_multiple else n - limit)


def the_missing_rate(share, usual_rate, overall):
    return usual_rate + (overall - usual_rate) / (1 - share)


def how_much_it_varies(values, chances):
    return sqrt(dot(chances, [x * x for x in values]) - dot(chances, values) ** 2)


def enough_successes(n, theta, least):
    totals = map(sum, product((0, 1), repeat=n))
    return sum(flips(theta, k, n - k) for k in totals if k >= least)


def within_tolerance(mean, sd, low, high):
    return (erf((high - mean) / sd / sqrt(2)) - erf((low - mean) / sd / sqrt(2))) / 2


def reading_a_table(counts, rows, columns, known, asked):
    if known in rows:
        return share(counts[rows.index(known)], columns.index(asked))
    return share([row[columns.index(known)] for row in counts], rows.index(asked))


def the_smudged_cell(a, b, c):
    return F(b * c, a)


def a_common_cause(p_cause, sign_rates, effect_rates):
    p = share([p_cause * sign_rates[0], (1 - p_cause) * sign_rates[1]])
    return dot([p, 1 - p], effect_rates)


def positive_result(base_rate, sensitivity, false_rate):
    return share([base_rate * sensitivity, (1 - base_rate) * false_rate])


def which_source(shares, rates, i):
    return shares[i] * rates[i] / dot(shares, rates)


def clues_that_disagree(for_yes, for_no, seen_rates, missing_rates):
    yes = for_yes * seen_rates[0] * (1 - missing_rates[0])
    return yes / (for_no * seen_rates[1] * (1 - missing_rates[1]))


# Chapters 5 to 9


def what_survives(on, off):
    return min(on) - max(off)


def a_careless_record(noise, expected, record):
    return prod(1 - noise if y == z else noise for y, z in zip(expected, record, strict=True))


def two_stories(p, q, seen):
    return prod(p[i] / q[i] for i in seen)


def several_batches(hits, sizes):
    return F(sum(hits), sum(sizes))


def fitting_a_bell(ys):
    return statistics.pvariance(ys)


def a_long_record(n, k, low, high):
    return k * (log(high) - log(low)) + (n - k) * (log(1 - high) - log(1 - low))


def multiply_add_divide(priors, thetas, ones, zeros, i):
    return share((p * flips(t, ones, zeros) for p, t in zip(priors, thetas, strict=True)), i)


def until_you_are_sure(one_in, rare_rate, usual_rate, target):
    return next(n for n in count() if share([rare_rate**n, (one_in - 1) * usual_rate**n]) > target)


def what_did_she_believe(high, low, ones, zeros):
    return 1 / (1 + flips(high, ones, zeros) / flips(low, ones, zeros))


def ask_them_all(posterior, thetas):
    return dot(posterior, thetas)


def twice_running(prior, high, low):
    return dot([prior, 1 - prior], [high**3, low**3]) / dot([prior, 1 - prior], [high, low])


def the_cost_of_a_forecast(weight, high, low):
    said = high if weight > 0.5 else low
    losses = [-t * log(said) - (1 - t) * log(1 - said) for t in (high, low)]
    return dot([weight, 1 - weight], losses)


def one_measurement(prior, mean_1, sd_1, mean_2, sd_2, x):
    first, second = statistics.NormalDist(mean_1, sd_1), statistics.NormalDist(mean_2, sd_2)
    return share([prior * first.pdf(x), (1 - prior) * second.pdf(x)])


def where_to_draw_the_line(low, high, sd, for_small, for_large):
    return (low + high) / 2 + sd**2 * log(for_small / for_large) / (high - low)


def varying_together(widths, lengths):
    return statistics.correlation(widths, lengths)


# Chapters 10 to 14


def a_suspicious_coincidence(upper, priors, examples, step):
    weights = [size_weighted(p, range(k, upper + 1, k), examples) for k, p in priors.items()]
    return share(weights, list(priors).index(step))


def the_odd_concept_wins(step, left_out, times_likelier):
    size = 100 // step
    return next(n for n in count() if size**n > times_likelier * (size - len(left_out)) ** n)


def offered_or_asked(step, wide_step, against, offered):
    return F(step, wide_step) ** len(offered) / against


def does_it_belong(step, first, last, priors, examples, x):
    sets = [range(step, 25, step), range(first, last + 1), range(1, 25)]
    weights = [size_weighted(p, h, examples) for p, h in zip(priors, sets, strict=True)]
    return dot(weights, [x in h for h in sets]) / sum(weights)


def the_next_example(step, top, posterior, x):
    return dot(posterior, [F(x % step == 0, 40 // step), F(x % 2 == 0, 20), F(x <= top, top)])


def just_beyond_the_examples(upper, examples, x):
    sets = [range(a, b + 1) for b in range(1, upper + 1) for a in range(1, b + 1)]
    weights = [size_weighted(1, h, examples) for h in sets]
    return dot(weights, [x in h for h in sets]) / sum(weights)


def the_average_step(q, r):
    return divergence(q, r)


def changing_a_stubborn_mind(against, truth, rival):
    return log(against) / coin_divergence(truth, rival)


def the_less_wrong_one(n, truth, low, high):
    return n * (coin_divergence(truth, low) - coin_divergence(truth, high))


def a_sure_profit(prize, prices, tickets):
    trades = product(range(-tickets, tickets + 1), repeat=3)
    return max(dot(sold, prices) - prize * max(sold) for sold in trades)


def the_only_safe_price(prize, price_b, price_either):
    return prize * (price_either - price_b) / 100


def consistent_but_wrong(actual, hit_rate, false_rate):
    return share([actual * hit_rate, (1 - actual) * false_rate])


scoring_agreement = right_pattern_wrong_numbers = agreement


def telling_rivals_apart(step, wide_step, prior, examples):
    n = len(examples)
    return 1 - prior - share([(1 - prior) * wide_step**n, prior * step**n])


# Chapters 15 to 18


def updating_a_beta(a, b, n, k):
    return F(a + k, a + b + n)


def earning_back_trust(successes, failures, target):
    return next(m for m in count() if F(successes + m + 1, successes + failures + m + 2) >= target)


def a_clean_record(a, n, mass):
    return exp(log(1 - mass) / (a + n))


def the_best_line(xs, ys, x_new):
    slope, intercept = statistics.linear_regression(xs, ys)
    return intercept + slope * x_new


def a_shrunken_slope(xs, ys, noise_sd, prior_sd):
    return dot(xs, ys) / (dot(xs, xs) + (noise_sd / prior_sd) ** 2)


def doubt_far_from_the_data(xs, noise_variance, prior_variance, x_new):
    return sqrt(noise_variance * (1 + x_new**2 / (dot(xs, xs) + noise_variance / prior_variance)))


def chance_or_skill(n, k, guess):
    return F(1, n + 1) / (comb(n, k) * flips(guess, k, n - k))


def two_track_records(first, second, happened, prior):
    evidences = [prod(map(flips, f, happened, [1 - y for y in happened])) for f in (first, second)]
    return share([prior * evidences[0], (1 - prior) * evidences[1]])


def a_two_part_message(hypotheses, theta, n, k):
    return -log2(flips(theta, k, n - k) / hypotheses)


def learning_a_rate(a, b, counts):
    return F(a + sum(counts), b + len(counts))


def not_seen_yet(faces, counts, alpha):
    return 1 - sum(k + alpha for k in counts) / (sum(counts) + faces * alpha)


def weighing_by_precision(m, prior_sd, noise_sd, readings):
    gain = prior_sd**2 / (prior_sd**2 + noise_sd**2 / len(readings))
    return m + gain * (statistics.mean(readings) - m)


# Chapters 19 to 22


def a_zero_in_the_table(first, second, with_clue):
    def joint(counts, k):
        n = sum(counts)
        return n * (counts[2] + 1) / (n + 3) * (k + 1) / (n + 2)

    return share(map(joint, (first, second), with_clue))


def a_bag_of_four_words(words, first, second, for_first, for_second, text):
    def likelihood(counts):
        return prod(share([k + 1 for k in counts], words.index(word)) for word in text)

    return for_first * likelihood(first) / (for_second * likelihood(second))


def explained_away(p_cause, chance):
    return share([p_cause * chance[1, 1], (1 - p_cause) * chance[0, 1]])


def when_to_act(fee, residue, damage):
    return F(fee, damage - residue)  # where fee + p × residue = p × damage


def the_price_of_knowing(p, precaution, damage):
    return min((1 - p) * precaution, p * (damage - precaution))  # the lesser expected regret


def how_many_to_order(demands, chances, waste, shortage):
    critical = F(shortage, shortage + waste)
    stock = next(d for i, d in enumerate(demands) if sum(chances[: i + 1]) >= critical)
    return dot(chances, [max(waste * (stock - d), shortage * (d - stock)) for d in demands])


def how_long_to_run(p, pilot, ess, error):
    return pilot * (sqrt(p * (1 - p) / ess) / error) ** 2


def will_it_move(ones, zeros, here, there):
    return min(1, there * flips(there, ones, zeros) / (here * flips(here, ones, zeros)))


def predicting_from_draws(intercepts, slopes, x):
    odds = [exp(a + b * x) for a, b in zip(intercepts, slopes, strict=True)]
    return statistics.mean(each / (1 + each) for each in odds)


def a_newcomers_record(mu, kappa, n, k):
    return mu + F(n, kappa + n) * (F(k, n) - mu)


def how_strong_was_the_prior(mu, n, k, published):
    return (k - n * published) / (published - mu)


def alike_or_varied(n, hits, prior):
    return share([prior * prod(flat_evidence(k, n - k) for k in hits), (1 - prior) / 4**n])
