import { useState, type ReactNode, type RefObject } from 'react';
import { Button } from '../../components/button';
import { Field } from '../../components/fields';
import { pressedKey } from '../../components/keys';
import { Note } from '../../components/note';
import { useWork } from '../../components/use-work';
import { rpc } from '../../shell/rpc';

export function PullForm({ server, field }: { server: string; field: RefObject<HTMLInputElement | null> }): ReactNode {
  const [model, setModel] = useState('');
  const work = useWork();

  function pull(): void {
    work.start(async () => {
      await rpc.request('ollama/pull', { server, model, action: 'start' });
      setModel((now) => (now === model ? '' : now));
    }, `Pulling ${model.trim()}.`);
  }

  return (
    <Field label="Pull a model">
      <div className="ollama-line">
        <input
          ref={field}
          className="text-input"
          aria-label="Pull a model"
          placeholder="Such as qwen3:8b"
          spellCheck={false}
          value={model}
          onChange={({ target }) => {
            setModel(target.value);
            work.dismiss();
          }}
          onKeyDown={(event) => pressedKey(event) === 'Enter' && pull()}
        />
        <Button secondary disabled={work.isPending} onClick={pull}>
          Pull
        </Button>
      </div>
      {work.problem && <Note kind="error">{work.problem}</Note>}
    </Field>
  );
}
