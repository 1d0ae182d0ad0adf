import type { ReactNode } from 'react';
import type { PresetPreview } from '../../../shared/contract/presets';
import { effortLabels } from '../../../shared/effort-labels';
import '../../components/facts.css';
import { Note } from '../../components/note';

/** What a preset sets, and what keeps it from being applied. */
export function Preview({ preview, withTexts }: { preview: PresetPreview; withTexts?: boolean }): ReactNode {
  const { setup, modelLabel, problems } = preview;
  const facts = {
    Model: modelLabel,
    Reasoning: effortLabels[setup.effort],
    Skill: setup.skill ?? 'None',
    ...(withTexts && { Guidance: setup.guidance ?? 'None', Output: setup.output ?? 'None' }),
  };
  return (
    <>
      <dl className="facts">
        {Object.entries(facts).flatMap(([name, text]) => [
          <dt key={name}>{name}</dt>,
          <dd key={`${name}:`}>{text}</dd>,
        ])}
      </dl>
      {problems.map((problem) => (
        <Note key={problem} kind="warning">
          {problem}
        </Note>
      ))}
    </>
  );
}
