import * as z from 'zod';
import type { EditObserver, Edits } from '../../core/edits/edits';
import type { Feature } from '../../core/feature';
import { oneLine } from '../../core/text';
import type { Tool, ToolContext } from '../../core/tool';
import { reachPath } from '../../core/workspace/access';
import type { Inquiry } from './inquiry';
import type { LanguageServices, Relation } from './services';

const diagnosticsSchema = z.object({ path: z.string().optional() });
const symbolSchema = z.object({ path: z.string(), line: z.int().min(1), symbol: z.string().trim().min(1).max(200) });

export function languageFeature({ workspace, observers }: Edits, services: LanguageServices): Feature {
  const inquiry = ({ scope, signal }: Pick<ToolContext, 'scope' | 'signal'>): Inquiry => ({
    workspace,
    services,
    scope,
    signal,
  });

  const diagnostics: Tool<z.infer<typeof diagnosticsSchema>> = {
    name: 'workspace/diagnostics',
    description: 'List the editor’s errors and warnings, for one file or all.',
    schema: diagnosticsSchema,
    needs: 'file',
    effect: 'read',
    async prepare({ path }, context) {
      const file = path && !/^\.?\/?$/.test(path) ? await reachPath(workspace, context, path, 'look') : undefined;
      return {
        title: `Check ${file?.path ?? 'the workspace'} for problems`,
        async run(running) {
          const { fileProblems, workspaceProblems } = await import('./diagnostics');
          return path && file ? fileProblems(inquiry(running), path) : workspaceProblems(inquiry(running));
        },
      };
    },
  };

  const navigation = (relation: Relation, phrase: string): Tool<z.infer<typeof symbolSchema>> => ({
    name: `workspace/${relation}`,
    specialty: 'symbols',
    description: `Find ${phrase} the symbol that is written on this line.`,
    schema: symbolSchema,
    needs: 'file',
    effect: 'read',
    prepare: async (input) => ({
      title: `Find ${phrase} ${oneLine(input.symbol, 60)}`,
      run: async (running) => (await import('./navigation')).navigate(inquiry(running), relation, input),
    }),
  });

  const observer: EditObserver = async (files, context) =>
    (await import('./new-problems')).watchProblems(inquiry(context), files);
  observers.add(observer);

  return {
    tools: [diagnostics, navigation('definition', 'the definition of'), navigation('references', 'the references to')],
    disposables: [{ dispose: () => observers.delete(observer) }],
  };
}
