import { useState, type ClipboardEvent, type ReactNode } from 'react';
import { messageOf } from '../../shared/errors';
import { listed, plural } from '../../shared/figures';
import { TIMEFRAMES, type Timeframe } from '../../shared/timeframe';
import type { AddRequest } from '../../shared/watch/api';
import type { AddResult } from '../../shared/watch/views';
import { isJumpQuestion, messageOfProblem } from '../../shared/watch/problems';
import { api } from '../engine';
import { Select } from '../ui/fields';
import { FormDialog } from '../ui/form-dialog';
import { PriceQuestion } from '../ui/price-question';
import { SymbolBox } from '../ui/symbol-box';
import { pickFiles, readUserFile } from '../ui/user-files';
import { ReportCallout, type Report } from './report';
import { changing } from './watch-store';

function reportOf(results: readonly AddResult[]): Report {
  const that = (status: AddResult['status']): AddResult[] =>
    results.filter((result) => result.status === status);
  const [already, failed] = [that('already'), that('failed')];
  const added = that('added').filter(({ checked }) => checked);
  const unchecked = that('added').filter(({ checked }) => !checked);
  const named = (some: AddResult[]): string =>
    some.length > 6 ? plural(some.length, 'symbol') : listed(some.map(({ symbol, text }) => symbol ?? text));
  const summary = [
    added.length === 1
      ? `Added ${named(added)}: ${added[0]?.message}`
      : added.length > 1 && `Added ${named(added)}`,
    unchecked.length > 0 && `Added ${named(unchecked)} unchecked`,
    already.length === 1
      ? `${named(already)}: ${already[0]?.message}`
      : already.length > 1 && `Already watched: ${named(already)}`,
    failed.length > 0 && `${plural(failed.length, 'symbol')} could not be added`,
  ];
  return {
    summary: summary.flatMap((part) => (part ? [`${part.replace(/\.$/, '')}.`] : [])).join(' '),
    problems: [...failed, ...unchecked].map(({ text, message, parts }) => ({ symbol: text, message, parts })),
  };
}

/** Without a list, the engine makes the first. */
export function AddBar({ listId, children }: { listId: number | undefined; children: ReactNode }): ReactNode {
  const [typed, setTyped] = useState<string | null>(null);
  const [pasted, setPasted] = useState<string | null>(null);
  const [timeframe, setTimeframe] = useState<Timeframe>('1d');
  const [underWay, setUnderWay] = useState(0);
  const [report, setReport] = useState<(Report & { request?: AddRequest }) | null>(null);

  async function add(request: AddRequest | Promise<AddRequest>): Promise<void> {
    setUnderWay((count) => count + 1);
    try {
      const whole = { listId, timeframe, ...(await request) };
      setReport({ ...reportOf(await changing(api.watch.add(whole))), request: whole });
    } finally {
      setUnderWay((count) => count - 1);
    }
  }
  const addOrSay = (request: AddRequest | Promise<AddRequest>): Promise<void> =>
    add(request).catch((error: unknown) => setReport({ summary: messageOf(error), failed: true }));

  /** A one-line box would run a pasted column together. */
  const catchList = (event: ClipboardEvent): void => {
    const text = event.clipboardData.getData('text').trim();
    if (!/[\n\t,;]/.test(text)) return;
    event.preventDefault();
    setPasted(text);
  };

  return (
    <>
      <div className="row bottom">
        <div className="adding" onPaste={catchList}>
          <SymbolBox
            id="watch-search"
            label="Add a symbol"
            chosen=""
            typed={typed}
            setTyped={setTyped}
            onChoose={(text, exchange) => {
              setTyped(null);
              return addOrSay({ text, exchange: exchange ?? undefined });
            }}
          />
        </div>
        <Select<Timeframe> label="Bars" value={timeframe} options={TIMEFRAMES} onChange={setTimeframe} />
        <button onClick={() => setPasted('')}>Paste a list</button>
        <button
          onClick={() => pickFiles(([chosen]) => addOrSay(readUserFile(chosen).then((file) => ({ file }))))}
        >
          From a file
        </button>
        {children}
      </div>
      {underWay > 0 ? (
        <p className="muted" role="status">
          <span className="pulse" aria-hidden /> Looking up and checking each symbol…
        </p>
      ) : (
        report && (
          <>
            <ReportCallout
              {...report}
              problems={report.problems?.filter((problem) => !isJumpQuestion(problem)) ?? []}
              onClose={() => setReport(null)}
            />
            {report.problems?.filter(isJumpQuestion).map((problem) => (
              <PriceQuestion
                key={problem.symbol}
                message={messageOfProblem(problem)}
                onAnswered={() => addOrSay(report.request ?? {})}
              />
            ))}
          </>
        )
      )}
      {pasted !== null && (
        <FormDialog
          title="Paste a list"
          action="Add"
          onSave={() => add({ text: pasted })}
          onClose={() => setPasted(null)}
        >
          <label className="field">
            <span>Symbols, split by lines, commas or spaces, or a table with a Symbol column</span>
            <textarea
              rows={10}
              spellCheck={false}
              placeholder="BTC/USDT, AAPL, 005930.KS"
              value={pasted}
              onChange={(event) => setPasted(event.target.value)}
            />
          </label>
          {underWay > 0 && <p role="status">Looking up and checking each symbol…</p>}
        </FormDialog>
      )}
    </>
  );
}
