import { useState, type ReactNode } from 'react';
import { byteSize, counted, exactCount } from '../../../../shared/amounts';
import {
  pinOf,
  type AbridgedBundle,
  type Bundle,
  type BundleFormat,
  type BundleList,
  type Replaced,
} from '../../../../shared/bundles';
import { Facts } from '../../../components/facts';
import { LinkButton } from '../../../components/link-button';
import { Note } from '../../../components/note';
import { RevealedText } from '../../../components/revealed-text';
import { useWork } from '../../../components/use-work';
import './bundles.css';

const FORMATS: Record<BundleFormat, string> = {
  skill: 'Skill',
  collection: 'Skill collection',
  'claude-plugin': 'Claude plugin',
  'openai-plugin': 'OpenAI plugin',
  'gemini-extension': 'Gemini extension',
};

const SECTIONS: [list: BundleList, title: string, linesOf: (bundle: Bundle) => string[]][] = [
  ['skills', 'Skills', ({ skills }) => skills.map(({ name }) => name)],
  ['prompts', 'Prompts, as plain text', ({ prompts }) => prompts.map(({ name }) => name)],
  ['hooks', 'Hooks, off until you enable them', ({ hooks }) => hooks],
  ['disabled', 'Kept but disabled', ({ disabled }) => disabled.map(({ path, reason }) => `${path}: ${reason}`)],
  ['requirements', 'Requirements', ({ requirements }) => requirements],
  ['diagnostics', 'Diagnostics', ({ diagnostics }) => diagnostics],
  ['files', 'Files', ({ files }) => files.map(({ path, size }) => `${path} (${byteSize(size)})`)],
];

interface BundleFactsProps {
  bundle: AbridgedBundle;
  replaced?: Replaced;
  loadWhole(): Promise<Bundle>;
}

/** What the user decides on, on a card and in the dialog alike. */
export function BundleFacts({ bundle, replaced, loadWhole }: BundleFactsProps): ReactNode {
  const [whole, setWhole] = useState<Bundle>();
  const work = useWork();
  const { counts } = bundle;
  const pin = pinOf(bundle.source);
  const identity = replaced
    ? { 'Old pin': pinOf(replaced.source), 'New pin': pin, 'Old digest': replaced.digest, 'New digest': bundle.digest }
    : { Pin: pin, Digest: bundle.digest };
  const facts = {
    Bundle: titleOf(bundle),
    Replaces: replaced && titleOf(replaced) !== titleOf(bundle) ? titleOf(replaced) : undefined,
    About: bundle.description,
    Format: FORMATS[bundle.format],
    Server: bundle.server,
    ...identity,
    Licence: bundle.license ?? 'None found',
    Size: `${byteSize(bundle.size)} in ${counted(counts.files, 'file')}`,
  };

  return (
    <div className="bundle-facts">
      <Facts facts={facts} />
      {SECTIONS.map(([list, title, linesOf]) => (
        <Section key={list} title={title} lines={linesOf(whole ?? bundle)} count={counts[list]} />
      ))}
      <LinkButton
        aria-expanded={Boolean(whole)}
        onClick={() => (whole ? setWhole(undefined) : work.start(() => loadWhole().then(setWhole)))}
      >
        All contents
      </LinkButton>
      {work.problem && <Note kind="error">{work.problem}</Note>}
    </div>
  );
}

function Section({ title, lines, count }: { title: string; lines: string[]; count: number }): ReactNode {
  if (lines.length === 0) return null;
  return (
    <div>
      <span className="bundle-section" aria-hidden>
        {title}
      </span>
      <ul aria-label={title}>
        {lines.map((line, index) => (
          <li key={index}>
            <RevealedText text={line} />
          </li>
        ))}
        {count > lines.length && <li>and {exactCount(count - lines.length)} more</li>}
      </ul>
    </div>
  );
}

export function titleOf({ name, version }: Replaced): string {
  return version ? `${name} ${version}` : name;
}
