import { useEffect, type ReactNode } from 'react';
import { PickerButton } from '../../components/picker-button';
import { useChat } from '../../shell/chat-store';
import { reportProblem } from '../../shell/problems';
import { rpc } from '../../shell/rpc';
import { useSkills } from './store';

/** The active skill, and a revision that waits. */
export function SkillChips(): ReactNode {
  const skill = useChat(({ chat }) => chat?.skill);
  const pending = useSkills((state) => state.pending);
  useEffect(() => {
    rpc.request('refine/pending', {}).then((waiting) => useSkills.setState({ pending: waiting }), reportProblem);
  }, []);

  const revision = pending && `Revision ${pending.id} of ${pending.skill}`;
  return (
    <>
      {skill && <PickerButton dialog="skills" icon="lightbulb" label={`Skill: ${skill}`} text={skill} />}
      {revision && (
        <PickerButton dialog="revisions" icon="diff" label={`${revision}: apply or discard`} text={revision} />
      )}
    </>
  );
}
