"""Recomputes a kept run's headline from the price files and its orders, sharing no code with Rostrum.

usage: python3 recompute.py PRICES_FOLDER RESULTS_FOLDER RUN...    (a RUN is a name such as late-coins-bull-bear)
"""
import bisect, csv, gzip, json, math, sqlite3, statistics, sys
from datetime import date
from pathlib import Path

FEE, SLIPPAGE, DAY_MS = 0.001, 0.0005, 86_400_000
PAID, RECEIVED = (1 + SLIPPAGE) * (1 + FEE), (1 - SLIPPAGE) * (1 - FEE)
SMALLEST_REMAINDER = 0.001
EPOCH = date(1970, 1, 1).toordinal()


def read_bars(path):
    with open(path) as file:
        return [
            (date.fromisoformat(row["date"]).toordinal() - EPOCH, *(float(row[k]) for k in ("open", "high", "low", "close")))
            for row in csv.DictReader(file)
        ]


def scored(bars, orders, horizon, is_crypto):
    """Whether each call was right, and whether a BUY in its place would have been."""
    days = [bar[0] for bar in bars]
    for day, order in orders.items():
        action = order["call"]["action"]
        if action == "HOLD" or day + horizon > days[-1]:
            continue
        first, last = bars[bisect.bisect_right(days, day)], bars[bisect.bisect_right(days, day + horizon) - 1]
        if is_crypto and (first[0] - day > 2 or day + horizon - last[0] > 2):
            continue  # The file lacks the days on which the call would have been entered or left.
        move = last[4] / first[1]
        pays = move * RECEIVED > PAID
        yield (pays if action == "BUY" else move < 1), pays


def traded(bars, orders):
    """A sleeve of 1 at each close."""
    cash, units, stop, target, equity = 1.0, 0.0, None, None, {}
    for (before, *_), (day, opening, high, low, close) in zip(bars, bars[1:]):
        order = orders.get(before)
        action = order and order["call"]["action"]
        if action == "BUY":
            wanted = (cash + units * opening) * order["call"]["position"] / 100
            spent = max(0, min(wanted - units * opening, cash / (1 + FEE)))
            cash, units = cash - spent * (1 + FEE), units + spent / (opening * (1 + SLIPPAGE))
            stop, target = order["stop"] or stop, order["target"] or target
        kept = units * (1 - order.get("sellShare", 1)) if action == "SELL" else 0
        if kept and kept * opening >= SMALLEST_REMAINDER * (cash + units * opening):
            cash, units, action = cash + (units - kept) * opening * RECEIVED, kept, None
        if units:
            floor, ceiling = stop or 0, target or math.inf
            leaves = action == "SELL" or not floor < opening < ceiling
            price = opening if leaves else floor if low <= floor else ceiling if high >= ceiling else None
            if price:
                cash, units, stop, target = cash + units * price * RECEIVED, 0.0, None, None
        equity[day] = cash + units * close
    return equity


def figures(sleeves, start):
    days, last, curve = sorted({day for sleeve in sleeves for day in sleeve}), [1.0] * len(sleeves), [1.0]
    for day in days:
        last = [sleeve.get(day, value) for sleeve, value in zip(sleeves, last)]
        curve.append(statistics.fmean(last))
    returns = [after / before - 1 for before, after in zip(curve, curve[1:])]
    per_year = len(returns) / ((days[-1] - start) / 365.25)
    peak = drawdown = 0
    for value in curve:
        peak = max(peak, value)
        drawdown = max(drawdown, 1 - value / peak)
    sharpe = statistics.fmean(returns) / statistics.stdev(returns) * math.sqrt(per_year)
    return {"return": curve[-1] - 1, "sharpe": sharpe, "maxDrawdown": drawdown}


def compare(prices, results, name):
    report = json.loads((results / f"{name}.json").read_text())
    database = sqlite3.connect(f"file:{results / 'home/rostrum.db'}?mode=ro", uri=True)
    query = "SELECT gzip FROM backtest_decisions WHERE backtest_id = ? AND asset = ?"
    calls, own, held, start = [], [], [], math.inf
    for number, asset in enumerate(report["assets"]):
        batches = database.execute(query, (report["id"], number))
        orders = {one["asOfMs"] // DAY_MS: one for (batch,) in batches for one in json.loads(gzip.decompress(batch))}
        first = min(orders)
        bars = [bar for bar in read_bars(prices / asset["source"]) if bar[0] >= first]
        start = min(start, first)
        calls += scored(bars, orders, asset["horizonDays"], asset["assetClass"] == "crypto")
        own.append(traded(bars, orders))
        held.append({bar[0]: bar[4] / (bars[1][1] * PAID) for bar in bars[1:]})
    baselines = report["baselines"]
    rows = [
        ("calls", len(calls), report["calls"]),
        ("hit rate", statistics.fmean(right for right, _ in calls), report["hitRate"]),
        ("always BUY", statistics.fmean(pays for _, pays in calls), baselines["alwaysBuy"]["hitRate"]),
        *((key, value, report[key]) for key, value in figures(own, start).items()),
        *((f"held {key}", value, baselines["buyAndHold"][key]) for key, value in figures(held, start).items()),
    ]
    for what, ours, theirs in rows:
        print(f"{name:26}{what:18}{ours:14.6f}{theirs:14.6f}")
    return all(abs(ours - theirs) < 1e-4 for _, ours, theirs in rows)


if __name__ == "__main__":
    prices, results, *names = sys.argv[1:]
    sys.exit(0 if all([compare(Path(prices), Path(results), name) for name in names]) else "The figures differ.")
