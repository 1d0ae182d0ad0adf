import { useId, type ReactNode } from 'react';
import type { CommandCardData } from '../../../shared/commands';
import type { CommandRule } from '../../../shared/contract/terminal';
import { Button } from '../../components/button';

interface RuleChoicesProps {
  data: CommandCardData;
  disabled: boolean;
  choose(match: CommandRule['match']): void;
}

export function RuleChoices({ data: { sandbox, rulePrefixes = [] }, disabled, choose }: RuleChoicesProps): ReactNode {
  const hintId = useId();
  return (
    <div className="approval-lasting" role="group" aria-labelledby={hintId}>
      <p id={hintId} className="field-hint">
        Run it now, and from now on without asking, {sandbox === 'off' ? 'even with no sandbox' : 'in the sandbox only'}
        :
      </p>
      <div className="button-row command-buttons">
        <Button secondary disabled={disabled} onClick={() => choose('exact')}>
          This exact command
        </Button>
        {rulePrefixes.length > 0 && (
          <Button secondary disabled={disabled} onClick={() => choose('prefix')}>
            Any that starts with {rulePrefixes.map((prefix) => `“${prefix}”`).join(' or ')}
          </Button>
        )}
      </div>
    </div>
  );
}
