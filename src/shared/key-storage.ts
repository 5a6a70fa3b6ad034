/** How typed secrets are kept: the keys of models and data sources, and the addresses of alert channels. */
export interface KeyStorage {
  /** Where one that is typed now goes. `obscured` is a file that anyone who can read it can decode. */
  keptIn: 'keychain' | 'obscured' | 'memory';
  /** The system has no keyring, so the user chooses between `memory` and `obscured`. */
  canOnlyObscure: boolean;
  /** How many are on the disk and only obscured, whatever is chosen now. */
  obscuredKeys: number;
}
