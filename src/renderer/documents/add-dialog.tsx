import { useRef, useState, type ReactNode } from 'react';
import { localDate } from '../../shared/time';
import { chosenSymbol, openFile, useSetup } from '../debate/setup/setup-store';
import { api, orpc, refetch } from '../engine';
import { Input } from '../ui/fields';
import { FormDialog } from '../ui/form-dialog';
import { readUserFile } from '../ui/user-files';
import { showLibrary, usePanel } from './panel-store';
import { Progress } from './progress';

const DAY_IN_NAME = /\d{4}-\d\d-\d\d/;

/** A day counts from its end in the asset's market, which the engine knows; the list then says for sure. */
function describeLateDay(day: string, asOf: string | undefined): string | null {
  if (asOf === undefined || day < asOf) return null;
  return day > asOf
    ? `That is later than the as-of date, ${asOf}, so it won't be read.`
    : 'That is the as-of date. It counts from the end of that day in its market, so it may not be read.';
}

/** A day in a file's name is often the end of a period, weeks before anyone could read it, so it is only offered. */
export function AddDialog({ files }: { files: [File, ...File[]] }): ReactNode {
  const [today] = useState(() => localDate(Date.now()));
  const filedUnder = useRef<string | null>(null);
  const [symbol, setSymbol] = useState(
    () => usePanel.getState().library ?? chosenSymbol(useSetup.getState()) ?? '',
  );
  const [waiting, setWaiting] = useState(files.map((file) => ({ file, day: today })));
  const [isAdding, setAdding] = useState(false);
  const asOf = useSetup(({ readsUntil }) => readsUntil?.slice(0, 10));
  const setDay = (file: File, day: string): void =>
    setWaiting((all) => all.map((entry) => (entry.file === file ? { file, day } : entry)));

  async function add(): Promise<void> {
    setAdding(true);
    try {
      for (const { file, day } of waiting) {
        // Cancel spares the files that have not been sent yet.
        if (usePanel.getState().adding !== files) break;
        filedUnder.current = (
          await api.documents.add({ file: await readUserFile(file), symbol, date: day })
        ).symbol;
        // After a refusal, only the files that are still to add remain.
        setWaiting((all) => all.filter((entry) => entry.file !== file));
        void refetch(orpc.documents.key());
      }
    } finally {
      setAdding(false);
    }
  }

  const [first] = files;
  const mayBePrices = files.length === 1 && /\.txt$/i.test(first.name);
  return (
    <FormDialog
      title={files.length === 1 ? 'Add a document' : 'Add documents'}
      action="Add"
      others={mayBePrices ? [['Open it as prices', () => openFile(first)]] : []}
      onSave={add}
      onClose={() => {
        usePanel.setState({ adding: null });
        if (filedUnder.current !== null) showLibrary(filedUnder.current);
      }}
    >
      <Input label="The symbol that it is about" required value={symbol} onChange={setSymbol} />
      {waiting.map(({ file, day }, index) => {
        const [named] = DAY_IN_NAME.exec(file.name) ?? [];
        const lateness = describeLateDay(day, asOf);
        return (
          <fieldset key={index} className="new-document">
            <legend>
              <bdi>{file.name}</bdi>
            </legend>
            <div className="row bottom">
              <Input
                label="The day it became public"
                type="date"
                required
                max={today}
                value={day}
                onChange={(typed) => setDay(file, typed)}
              />
              {named && day === today && named < today && (
                <button type="button" onClick={() => setDay(file, named)}>
                  Use {named}, from its name
                </button>
              )}
            </div>
            {named && day === named && (
              <small>
                A report is often named for the end of its period, which is weeks before it came out.
              </small>
            )}
            {lateness && <p className="callout">{lateness}</p>}
          </fieldset>
        );
      })}
      <small>
        A debate reads only what was public by its as-of date. If you seat a model, passages are sent to it.
      </small>
      {isAdding && <Progress />}
    </FormDialog>
  );
}
