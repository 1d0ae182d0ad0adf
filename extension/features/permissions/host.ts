/** What the permissions need of the editor. */
export interface PermissionHost {
  /** The URI of the file that the user picks, if they do. */
  pickFile(): Promise<string | undefined>;
  showJson(name: string, text: string): Promise<void>;
  inform(message: string): void;
  warn(message: string): void;
}
