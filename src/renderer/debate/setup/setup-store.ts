import { create } from 'zustand';
import type { DebateRequest } from '../../../shared/debate/request';
import type { Dossier } from '../../../shared/dossier/dossier';
import { pastDateOf } from '../../../shared/dossier/wording';
import { messageOf } from '../../../shared/errors';
import type { Instrument } from '../../../shared/market';
import type { DataRequest, FileHints, PriceFile } from '../../../shared/requests';
import { DEFAULT_FORMATS, RULES_PANEL, type FormatName } from '../../../shared/debate/seats';
import { takeDocuments } from '../../documents/dropped-files';
import { api, orpc, refetch } from '../../engine';
import { go } from '../../route';
import { pickFiles, readUserFile } from '../../ui/user-files';

export type DebateOptions = Omit<DebateRequest, keyof DataRequest | 'panel' | 'question' | 'quick'>;

interface Setup {
  /** Null until a symbol or a file is chosen. */
  data: DataRequest | null;
  /** Changes with `data`, which can be too large to compare. */
  dataVersion: number;
  /** What stands in the symbol box and has not been opened yet. */
  typed: string | null;
  /** What `data` turned out to be, once it has loaded. */
  instrument: Instrument | null;
  /** The as-of time of what is on screen; null when a new debate would be as of now. */
  readsUntil: string | null;
  question: string;
  /** The symbol that the question is about; null when it waits for the next one. */
  questionOn: string | null;
  options: DebateOptions;
  /** The format came with a session or the sample, not from the user, and so does not outlast its asset. */
  formatBorrowed: boolean;
  /** Whether the models of Settings speak. It starts off, so that nothing is spent unasked. */
  withModels: boolean;
  starting: boolean;
  error: string | null;
  /** The session that was just started here, which is revealed at a reading pace. */
  justStarted: string | null;
  /** The session that `data` describes, if any. */
  describes: string | null;
  /** That session's as-of date, if it is past. A file's session has one, although it has no `data`. */
  pastDate: string | null;
}

export const useSetup = create<Setup>(() => ({
  data: null,
  dataVersion: 0,
  typed: null,
  instrument: null,
  readsUntil: null,
  question: '',
  questionOn: null,
  options: {},
  formatBorrowed: false,
  withModels: false,
  starting: false,
  error: null,
  justStarted: null,
  describes: null,
  pastDate: null,
}));

export const SEARCH_ID = 'symbol-search';
export const START_ID = 'start-debate';

function focus(id: string): void {
  setTimeout(() => document.getElementById(id)?.focus(), 50);
}

function setData(data: DataRequest | null, describes: string | null, pastDate: string | null = null): void {
  useSetup.setState(({ dataVersion }) => ({
    data,
    describes,
    pastDate,
    dataVersion: dataVersion + 1,
    typed: null,
    error: null,
  }));
}

function show(data: DataRequest): void {
  setData(data, null);
  go('debate');
}

export function chooseFormat(format: FormatName | undefined, { borrowed = false } = {}): void {
  changeOptions({ format, roster: undefined });
  useSetup.setState({ formatBorrowed: borrowed });
}

/** One of the user's saved panels, which debates as a war room. */
export function choosePanel(name: string, { borrowed = false } = {}): void {
  chooseFormat('war-room', { borrowed });
  changeOptions({ roster: name });
}

/** Null while it is left to the engine and the asset is not known yet. */
export function formatOf({ options, instrument }: Setup): FormatName | null {
  return options.format ?? (instrument && DEFAULT_FORMATS[instrument.assetClass]);
}

export const chosenSymbol = ({ instrument, data }: Setup): string | null =>
  instrument?.symbol ?? data?.symbol ?? null;

export function typeQuestion(question: string): void {
  useSetup.setState(({ typed, data }) => ({ question, questionOn: typed ? null : (data?.symbol ?? null) }));
}

/** Another asset: what was held of the last one, and asked about it, no longer applies. */
function showAsset(data: DataRequest): void {
  changeOptions({ held: undefined });
  if (useSetup.getState().formatBorrowed) chooseFormat(undefined);
  useSetup.setState(({ question, questionOn }) => ({
    instrument: null,
    readsUntil: null,
    question: questionOn === null || questionOn.toUpperCase() === data.symbol.toUpperCase() ? question : '',
    questionOn: data.symbol,
  }));
  show(data);
  focus(START_ID);
}

/**
 * Points the bar at the market, date and format of the session on screen, so that Start never debates something else.
 * A file is not kept with its session, so it leaves the bar empty but for the date.
 */
export function followSession(id: string, dossier: Dossier, format: FormatName, panel?: string): void {
  const { symbol, origin, timeframe, instrument } = dossier;
  const { data, describes } = useSetup.getState();
  const pastDate = pastDateOf(dossier, Date.now());
  const isPast = pastDate !== null || origin.kind === 'file';
  useSetup.setState({ instrument, readsUntil: isPast ? dossier.asOf : null });
  if (describes === id) return;
  useSetup.setState({ question: dossier.question ?? '', questionOn: symbol });
  if (panel !== undefined) choosePanel(panel, { borrowed: true });
  else
    chooseFormat(format === DEFAULT_FORMATS[instrument.assetClass] ? undefined : format, { borrowed: true });
  if (data?.symbol !== symbol) changeOptions({ held: undefined });
  const source = origin.kind === 'sample' ? { sample: true } : { exchange: origin.exchange ?? undefined };
  setData(
    origin.kind === 'file' ? null : { symbol, timeframe, asOf: pastDate ?? undefined, ...source },
    id,
    pastDate,
  );
}

export function changeData(change: Partial<DataRequest>): void {
  const { data } = useSetup.getState();
  if (data) show({ ...data, ...change });
}

export function changeFile(change: Partial<PriceFile>): void {
  const file = useSetup.getState().data?.file;
  if (file) changeData({ file: { ...file, ...change } });
}

export function changeOptions(change: DebateOptions): void {
  useSetup.setState(({ options }) => ({ options: { ...options, ...change }, error: null }));
}

async function attempt(work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    useSetup.setState({ error: messageOf(error) });
    go('debate');
  }
}

export function openSymbol(
  symbol: string,
  exchange: string | null,
  timeframe?: DataRequest['timeframe'],
): Promise<void> {
  return attempt(async () => {
    const remembered = await api.market.remembered({ symbol });
    showAsset({
      symbol,
      timeframe: timeframe ?? remembered.timeframe,
      exchange: remembered.exchange ?? exchange ?? undefined,
    });
  });
}

export function openFile(chosen: File): Promise<void> {
  return attempt(async () => {
    const file = await readUserFile(chosen);
    showAsset({ symbol: await api.market.symbolOfFile({ name: file.name }), file });
  });
}

export function chooseFile(): void {
  pickFiles((files) => takeDocuments(files, openFile));
}

export function chooseHeadlines(): void {
  pickFiles(([file]) => attempt(async () => changeData({ news: await readUserFile(file) })));
}

/** Answers a question about a file. The two files may share a name, so the prices are tried alone to see whose it is. */
export async function settleFile(hints: FileHints): Promise<void> {
  const { data } = useSetup.getState();
  if (!data?.news) return changeFile(hints);
  const { news, ...prices } = data;
  await api.market.preview(prices).then(
    () => changeData({ news: { ...news, ...hints } }),
    () => changeFile(hints),
  );
}

export function focusSearch(): void {
  go('debate');
  focus(SEARCH_ID);
}

export function requestOf({
  data,
  options,
  withModels,
}: Pick<Setup, 'data' | 'options' | 'withModels'>): DebateRequest | null {
  if (!data) return null;
  return withModels
    ? { ...data, ...options }
    : { ...data, ...options, samples: undefined, panel: RULES_PANEL };
}

export async function startDebate(): Promise<void> {
  const typed = useSetup.getState().typed?.trim();
  if (typed) {
    await openSymbol(typed, null);
    // With models, the new symbol's estimate is shown before anything is spent.
    const { error, withModels } = useSetup.getState();
    if (error || withModels) return;
  }
  const request = requestOf(useSetup.getState());
  const { starting, question } = useSetup.getState();
  if (!request || starting) return;
  useSetup.setState({ starting: true, error: null });
  await attempt(async () => {
    const { id } = await api.debates.start({ ...request, question: question.trim() || undefined });
    useSetup.setState({ justStarted: id, describes: id });
    go('debate', id);
  });
  useSetup.setState({ starting: false });
  void refetch(orpc.documents.list.key());
}

export function debateSample(): Promise<void> {
  useSetup.setState({ withModels: false, question: '' });
  changeOptions({ held: undefined });
  chooseFormat('bull-bear', { borrowed: true });
  show({ symbol: 'AAPL', sample: true });
  return startDebate();
}
