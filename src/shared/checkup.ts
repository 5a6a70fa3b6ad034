/** One line of `rostrum doctor`. `off`: not set up, or not tried because Rostrum is offline. */
export interface Checkup {
  name: string;
  purpose: string;
  status: 'works' | 'off' | 'fails';
  detail: string;
  /** Null when there is nothing to do. */
  mend: string | null;
}
