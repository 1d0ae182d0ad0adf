type SettingSource = 'user' | 'workspace' | 'default';

/** Who decided a value. `saved` is a choice that Outrigger keeps for the workspace, and `trust` Restricted Mode. */
export type Source = SettingSource | 'chat' | 'preset' | 'profile' | 'built-in' | 'server' | 'saved' | 'trust';

export interface Sourced<Value> {
  value: Value;
  source: Source;
  /** Why it differs from what its source says. */
  note?: string;
}

/** The value of a setting that counts, before it is checked. */
export interface WrittenSetting {
  value: unknown;
  source: SettingSource;
  /** A remote's settings hold another. */
  ignoresRemote?: boolean;
}
