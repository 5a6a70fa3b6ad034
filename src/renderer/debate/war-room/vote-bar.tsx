import type { ReactNode } from 'react';
import { describeConviction } from '../../../shared/debate/confidence-wording';
import { formatNumber, signed } from '../../../shared/figures';
import { seatName } from '../../../shared/debate/seats';
import { describeTally, type Tally } from '../../../shared/debate/war-room';
import { ACTION_TONES, ARROWS, ActionBadge } from '../../ui/action-badge';

const LEFT_TO_RIGHT = ['SELL', 'HOLD', 'BUY'];

/** A narrower share of the bar would show a letter or two. The roll call above names every vote. */
const NARROWEST_LABELLED = 0.05;

const scoreText = (score: number): string => signed(formatNumber(score, 3));
const placeOf = (score: number): string => `${(score + 1) * 50}%`;

/** Each vote is as wide as its weight, and shows its conviction. */
export function VoteBar({ name, tally }: { name: string; tally: Tally }): ReactNode {
  const { votes, score, action, coverage } = tally;
  const voted = votes.reduce((total, { weight }) => total + weight, 0);
  return (
    <>
      <span className="stance">
        {name}
        <br />
        <b>{scoreText(score)}</b> <ActionBadge action={action} />
      </span>
      <div className="vote-bar" role="img" aria-label={`${name}: ${describeTally(tally)}`}>
        {votes
          .toSorted((a, b) => LEFT_TO_RIGHT.indexOf(a.vote) - LEFT_TO_RIGHT.indexOf(b.vote))
          .map(({ agent, weight, vote, confidence }) => (
            <span
              key={agent}
              className={ACTION_TONES[vote]}
              style={{ width: `${(weight / voted) * coverage * 100}%` }}
              title={`${seatName(agent)}: ${vote}, ${describeConviction(confidence)}, weight ${weight}`}
            >
              {weight / voted >= NARROWEST_LABELLED && (
                <>
                  {seatName(agent)}
                  <br />
                  <small>{ARROWS[vote]}</small>
                  {confidence.toFixed(2)}
                </>
              )}
            </span>
          ))}
        {coverage < 1 && <span className="absent">did not vote</span>}
      </div>
    </>
  );
}

interface ScaleProps {
  score: number;
  /** Left out when there has been one count only. */
  opening: number | undefined;
  buyFrom: number;
  sellFrom: number;
}

/** The score between -1 and 1, against the thresholds for a trade. */
export function ScoreScale({ score, opening, buyFrom, sellFrom }: ScaleProps): ReactNode {
  const [sell, buy] = [`SELL from -${sellFrom}`, `BUY from +${buyFrom}`];
  return (
    <>
      <small>{opening === undefined ? '● score' : '○ opening ● final'}</small>
      <svg
        className="score-scale"
        role="img"
        aria-label={`The score is ${scoreText(score)}; ${sell}, ${buy}.`}
      >
        <line className="down" x1="0" x2={placeOf(-sellFrom)} y1="9" y2="9" />
        <line className="flat" x1={placeOf(-sellFrom)} x2={placeOf(buyFrom)} y1="9" y2="9" />
        <line className="up" x1={placeOf(buyFrom)} x2="100%" y1="9" y2="9" />
        {[-sellFrom, buyFrom].map((at) => (
          <line key={at} className="tick" x1={placeOf(at)} x2={placeOf(at)} y1="3" y2="15" />
        ))}
        <text x={placeOf(-Math.min(sellFrom, 0.5))} y="27" dx="-2" textAnchor="end">
          {sell}
        </text>
        <text x={placeOf(Math.min(buyFrom, 0.5))} y="27" dx="2">
          {buy}
        </text>
        {opening !== undefined && <circle className="opening" cx={placeOf(opening)} cy="9" r="5" />}
        <circle cx={placeOf(score)} cy="9" r="4.5" />
      </svg>
    </>
  );
}
