import { useEffect, useMemo, useRef, useState, type ReactNode } from 'react';
import { chartLevelsOf, coneOf, describeCone } from '../../shared/debate/cone';
import type { Verdict } from '../../shared/debate/verdict';
import { formatAmount, formatPrice } from '../../shared/figures';
import { barLabel } from '../../shared/timeframe';
import { useLook } from '../settings/settings-store';
import { annotate, isFibonacci, type Annotations } from './annotate';
import {
  chartTime,
  createPanes,
  drawLater,
  drawSeries,
  readColours,
  showLatest,
  type Drawing,
  type Later,
} from './draw-chart';
import { frameAhead, type Framed } from './frame';

/** Returns what cancels it. */
function afterNextFrame(work: () => void): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const frame = requestAnimationFrame(() => (timer = setTimeout(work)));
  return () => {
    cancelAnimationFrame(frame);
    clearTimeout(timer);
  };
}

interface PriceChartProps extends Pick<Annotations, 'chart' | 'dossier' | 'picked'> {
  verdict: Verdict | null;
  later?: Later;
}

export function PriceChart({ chart, dossier, verdict, picked, later }: PriceChartProps): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  const alive = useRef<Drawing>(null);
  const [drawing, setDrawing] = useState<Drawing>();
  const [hovered, setHovered] = useState<unknown>();
  const { theme, redForUp } = useLook();
  const [framed, setFramed] = useState<Framed>();
  const [fitsVerdict, setFitsVerdict] = useState(true);
  const { timeframe } = dossier;
  const cone = useMemo(() => verdict && coneOf(verdict, dossier, chart.candles), [verdict, dossier, chart]);
  const levels = useMemo(() => (verdict ? chartLevelsOf(verdict) : []), [verdict]);

  useEffect(() => {
    if (!element.current) return;
    const colours = readColours();
    const api = createPanes(element.current, timeframe, colours);
    api.subscribeCrosshairMove(({ time }) => setHovered(time));
    // Making the canvases and filling them are each most of a long task, so they get a frame apiece.
    const cancel = afterNextFrame(() => {
      const drawn = drawSeries(api, chart, colours);
      if (later) drawLater(drawn, later);
      alive.current = drawn;
      setDrawing(drawn);
    });
    return () => {
      cancel();
      alive.current = null;
      api.remove();
    };
  }, [chart, later, timeframe, theme, redForUp]);

  useEffect(() => {
    if (!drawing || drawing !== alive.current) return;
    const remove = annotate(drawing, { chart, dossier, levels, fitsVerdict, picked });
    // A chart that has been removed took its annotations with it.
    return () => void (drawing === alive.current && remove());
  }, [drawing, chart, dossier, levels, fitsVerdict, picked]);

  useEffect(() => {
    if (!drawing || drawing !== alive.current) return;
    const made = frameAhead(drawing, chart, { cone, levels, later }, fitsVerdict);
    setFramed(made);
    return () => void (drawing === alive.current && made.remove());
  }, [drawing, chart, cone, levels, later, fitsVerdict]);

  useEffect(() => {
    if (!picked || !framed || !alive.current) return;
    const index = chart.candles.findIndex(({ time }) => time === picked.barTime);
    const barsBack = (index < 0 ? 1 : chart.candles.length - index + 10) + (later?.candles.length ?? 0);
    showLatest(alive.current.api, barsBack, framed.emptyBars);
  }, [picked, framed, chart, later]);

  const isHovered = ({ time }: { time: number }): boolean => chartTime(time) === hovered;
  const bar = later?.candles.find(isHovered) ?? chart.candles.find(isHovered) ?? chart.candles.at(-1);
  return (
    <>
      <p className="legend">
        {bar && (
          <>
            <span>
              {bar.time === dossier.supposed?.barTime ? 'Hypothetical bar' : barLabel(bar.time, timeframe)}
            </span>
            {Object.entries({ O: bar.open, H: bar.high, L: bar.low, C: bar.close }).map(([name, price]) => (
              <span key={name}>
                {name} <b>{formatPrice(price)}</b>
              </span>
            ))}
            {bar.volume !== null && (
              <span>
                V <b>{formatAmount(bar.volume)}</b>
              </span>
            )}
          </>
        )}
      </p>
      <p className="legend key">
        <span className="ema-20">― EMA-20</span> <span className="ema-50">― EMA-50</span>{' '}
        <span>┈ Bollinger</span>{' '}
        {dossier.facts.some(isFibonacci) && <span className="fibonacci">··· Fibonacci</span>}{' '}
        {later && later.candles.length > 0 && <span className="fibonacci">▒ After the debate</span>}
      </p>
      <div
        ref={element}
        className="chart"
        role="figure"
        aria-label={`${dossier.symbol}, ${timeframe} candles with RSI and MACD${levels.map(({ name, price }) => `. ${name} ${formatPrice(price)}`).join('')}`}
      />
      {(cone || levels.length > 0) && (
        <p className="cone-key">
          {cone && describeCone(cone)} {framed?.isToScale === false && 'Its length is not to scale.'}{' '}
          {framed?.isLog && 'Prices are on a log scale.'}{' '}
          <button className="link" onClick={() => setFitsVerdict(!fitsVerdict)}>
            {fitsVerdict ? 'Fit the candles' : 'Fit the verdict'}
          </button>
        </p>
      )}
    </>
  );
}
