import { create } from 'zustand';
import type { DebateRequest } from '../../../shared/debate-request';
import type { Dossier } from '../../../shared/dossier';
import { messageOf } from '../../../shared/errors';
import { refuseOversize } from '../../../shared/file-size';
import type { DataRequest, PriceFile } from '../../../shared/requests';
import { RULES_PANEL } from '../../../shared/seats';
import { api } from '../../engine';
import { go } from '../../route';

export type DebateOptions = Omit<DebateRequest, keyof DataRequest | 'panel'>;

interface Setup {
  /** Null until a symbol or a file is chosen. */
  data: DataRequest | null;
  /** Changes with `data`, which can be too large to compare. */
  dataVersion: number;
  /** What stands in the symbol box and has not been opened yet. */
  typed: string | null;
  options: DebateOptions;
  /** Whether the models of Settings speak. It starts off, so that nothing is spent unasked. */
  withModels: boolean;
  starting: boolean;
  error: string | null;
  /** The session that was just started here, which is revealed at a reading pace. */
  justStarted: string | null;
  /** The session that `data` describes, if any. */
  describes: string | null;
}

export const useSetup = create<Setup>(() => ({
  data: null,
  dataVersion: 0,
  typed: null,
  options: { format: 'bull-bear' },
  withModels: false,
  starting: false,
  error: null,
  justStarted: null,
  describes: null,
}));

export const SEARCH_ID = 'symbol-search';
export const START_ID = 'start-debate';

function focus(id: string): void {
  setTimeout(() => document.getElementById(id)?.focus(), 50);
}

function setData(data: DataRequest | null, describes: string | null): void {
  useSetup.setState(({ dataVersion }) => ({
    data,
    describes,
    dataVersion: dataVersion + 1,
    typed: null,
    error: null,
  }));
}

function show(data: DataRequest): void {
  setData(data, null);
  go('debate');
}

/** Another asset: what was held of the last one no longer applies. */
function showAsset(data: DataRequest): void {
  changeOptions({ held: undefined });
  show(data);
  focus(START_ID);
}

/**
 * Points the bar at the market of the session on screen, so that Start never debates something else.
 * A file is not kept with its session, so it leaves the bar empty.
 */
export function followSession(id: string, { symbol, origin, timeframe }: Dossier): void {
  const { data, describes } = useSetup.getState();
  if (describes === id) return;
  if (data?.symbol !== symbol) changeOptions({ held: undefined });
  if (origin.kind === 'file') setData(null, id);
  else if (origin.kind === 'sample') setData({ symbol, timeframe, sample: true }, id);
  else setData({ symbol, timeframe, exchange: origin.exchange ?? undefined }, id);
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

export function openSymbol(symbol: string, exchange: string | null): Promise<void> {
  return attempt(async () => {
    const remembered = await api.market.remembered({ symbol });
    showAsset({
      symbol,
      timeframe: remembered.timeframe,
      exchange: remembered.exchange ?? exchange ?? undefined,
    });
  });
}

export function base64Of(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.addEventListener('load', () => resolve(String(reader.result).split(',')[1] ?? ''));
    reader.addEventListener('error', () =>
      reject(new Error(`${file.name} could not be read; choose a file, not a folder.`)),
    );
    reader.readAsDataURL(file);
  });
}

export function openFile(file: File): Promise<void> {
  return attempt(async () => {
    const { name } = file;
    refuseOversize(name, file.size);
    const [symbol, base64] = await Promise.all([api.market.symbolOfFile({ name }), base64Of(file)]);
    showAsset({ symbol, file: { name, base64 } });
  });
}

export function chooseFile(): void {
  const input = Object.assign(document.createElement('input'), { type: 'file' });
  input.addEventListener('change', () => input.files?.[0] && void openFile(input.files[0]));
  input.click();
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
  if (!request || useSetup.getState().starting) return;
  useSetup.setState({ starting: true, error: null });
  await attempt(async () => {
    const { id } = await api.debates.start(request);
    useSetup.setState({ justStarted: id, describes: id });
    go('debate', id);
  });
  useSetup.setState({ starting: false });
}

export function debateSample(): Promise<void> {
  useSetup.setState({ withModels: false });
  changeOptions({ held: undefined, format: 'bull-bear' });
  show({ symbol: 'AAPL', sample: true });
  return startDebate();
}
