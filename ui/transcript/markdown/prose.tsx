import type { Definition, FootnoteReference, Root, RootContent } from 'mdast';
import { createContext, use, type Context, type ReactNode } from 'react';
import ReactMarkdown, { type Components, type Options } from 'react-markdown';
import type { Processor } from 'unified';
import { linkFileReferences } from './file-references';
import { ImageLink, Link } from './link';
import { drawSimple, isSimple } from './simple-text';

export const Definitions: Context<Definition[] | undefined> = createContext<Definition[] | undefined>(undefined);

const components: Components = { a: Link, img: ImageLink };

const options: Options = {
  components,
  rehypePlugins: [() => linkFileReferences],
  // `Link` decides what an address may do. The default would blank `app.ts:12`, taking it for a protocol.
  urlTransform: (url) => url,
  remarkRehypeOptions: {
    handlers: {
      footnoteReference: (_state, { label, identifier }: FootnoteReference) => ({
        type: 'element',
        tagName: 'sup',
        properties: {},
        children: [{ type: 'text', value: label ?? identifier }],
      }),
    },
  },
};

/** Draws one parsed paragraph or heading. HTML in it becomes text, and an image becomes a link. */
export function Prose({ node }: { node: RootContent }): ReactNode {
  if (node.type === 'paragraph' && node.children.every(isSimple)) return <p>{node.children.map(drawSimple)}</p>;
  const tree: Root = { type: 'root', children: [node, ...(use(Definitions) ?? [])] };
  function supplyTree(this: Processor): void {
    this.parser = () => tree;
  }
  return <ReactMarkdown {...options} remarkPlugins={[supplyTree]} />;
}
