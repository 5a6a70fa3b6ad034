import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { plural } from '../../shared/figures';
import { describePass, isJumpQuestion, messageOfProblem } from '../../shared/watch/problems';
import type { PassReport, WatchEntry, WatchList, WatchView } from '../../shared/watch/views';
import { api } from '../engine';
import { PriceQuestion } from '../ui/price-question';
import { AddBar } from './add-bar';
import { DebateAllButton, DebateAllProgress } from './debate-all';
import { EntryTable } from './entry-table';
import { Problems, ReportCallout, type Report } from './report';
import { matches } from './sorting';
import { changing } from './watch-store';

/** The failures are listed below it, for as long as they last. */
const reportOf = (pass: PassReport): Report => ({
  summary: describePass(pass),
  failed: pass.failed.length > 0,
});

/** One list's controls and symbols. There is no list until the first symbol is added. */
export function ListPanel({ list, view }: { list: WatchList | undefined; view: WatchView }): ReactNode {
  const [filter, setFilter] = useState('');
  const [report, setReport] = useState<Report | null>(null);
  const working = useMutation({
    mutationFn: (work: () => Promise<Report | null>) => changing(work()),
    onSuccess: setReport,
    onError: ({ message }) => setReport({ summary: message, failed: true }),
  });
  const entries = view.entries.filter(({ listId }) => listId === list?.id);
  const isShown = (entry: WatchEntry): boolean => matches(entry, filter);
  const shown = entries.filter(isShown);
  const ids = shown.filter(({ paused }) => !paused).map(({ id }) => id);
  const { questions = [], problems = [] } = Object.groupBy(
    entries.flatMap(({ id, symbol, problem, parts }) =>
      problem ? { id, symbol, message: problem, parts } : [],
    ),
    (problem) => (isJumpQuestion(problem) ? 'questions' : 'problems'),
  );
  const failing = entries.filter(({ paused }) => paused?.by === 'failures').map(({ id }) => id);

  return (
    <>
      <AddBar listId={list?.id}>
        <span className="grow" />
        {entries.length > 0 && (
          <>
            <input
              type="search"
              aria-label="Filter"
              placeholder="Filter"
              value={filter}
              onChange={(event) => setFilter(event.target.value)}
            />
            <button
              disabled={ids.length === 0 || working.isPending}
              onClick={() => working.mutate(() => api.watch.checkNow({ ids }).then(reportOf))}
            >
              {working.isPending ? 'Checking…' : 'Check now'}
            </button>
            <DebateAllButton
              ids={shown.map(({ id }) => id)}
              label={filter.trim() ? `Debate these ${shown.length}` : 'Debate all'}
            />
          </>
        )}
      </AddBar>
      {report && !working.isPending && <ReportCallout {...report} onClose={() => setReport(null)} />}
      <DebateAllProgress />
      {questions.map(({ id, ...problem }) => (
        <PriceQuestion
          key={id}
          message={messageOfProblem(problem)}
          onAnswered={async () => setReport(reportOf(await changing(api.watch.checkNow({ ids: [id] }))))}
        />
      ))}
      {problems.length > 0 && (
        <section className="callout outcome" aria-label="Failed checks">
          <p>
            Checks are failing for {plural(problems.length, 'symbol')}. Until one succeeds, an alert may be
            missing. Rostrum keeps trying.
          </p>
          <Problems problems={problems} />
        </section>
      )}
      {failing.length > 0 && (
        <div className="callout outcome">
          <p>
            Rostrum paused {plural(failing.length, 'symbol')} that kept failing. Each row gives the reason.
          </p>
          <button
            className="link"
            onClick={() => working.mutate(() => api.watch.resume({ ids: failing }).then(() => null))}
          >
            Try again
          </button>
        </div>
      )}
      {list && entries.length > 0 ? (
        <EntryTable list={list} lists={view.lists} entries={entries} isShown={isShown} />
      ) : (
        <div className="card state">
          <h2>Nothing is watched here yet</h2>
          <p>
            Add coins and stocks above. Rule agents check them for free, and an alert tells you only when the
            case for one changes.
          </p>
        </div>
      )}
    </>
  );
}
