const SATURATION = 1.2;
const LENGTH_WEIGHT = 0.75;
/** A posting is a document's number times this, plus how often it holds the term. */
const COUNTS = 8;
/** What one search looks at, however much there is. The rarest terms come first, and the latest documents. */
const MOST_POSTINGS = 4000;
/** Documents that rarer terms found are looked up among the older postings too. */
const MOST_LOOKUPS = 300;
const MOST_TERMS = 32;
const BYTES = { document: 100, term: 120, posting: 10 };

export interface Ranked<Document> {
  document: Document;
  score: number;
  /** The query's terms that it holds, rarest first. */
  terms: string[];
}

/** BM25 at a bounded cost. MiniSearch scores every document that holds a term, which a long chat makes slow. */
export class Ranking<Document> {
  private readonly documents: Document[] = [];
  private readonly lengths: number[] = [];
  private readonly postings = new Map<string, number[]>();
  private totalLength = 0;

  /** An estimate of its memory, which errs high where words repeat. */
  get bytes(): number {
    return this.documents.length * BYTES.document + this.postings.size * BYTES.term + this.totalLength * BYTES.posting;
  }

  add(document: Document, terms: string[]): void {
    const first = this.documents.length * COUNTS + 1;
    this.documents.push(document);
    this.lengths.push(terms.length);
    this.totalLength += terms.length;
    for (const term of terms) {
      const postings = this.postings.get(term);
      if (!postings) this.postings.set(term, [first]);
      else if (postings.at(-1)! < first) postings.push(first);
      else if (postings.at(-1)! % COUNTS < COUNTS - 1) postings[postings.length - 1]!++;
    }
  }

  /** Best first, and of equals the latest. */
  search(query: string[], isWanted: (document: Document) => boolean): Ranked<Document>[] {
    const { documents, lengths } = this;
    const lists = [...new Set(query)]
      .map((term) => ({ term, postings: this.postings.get(term) ?? [] }))
      .filter(({ postings }) => postings.length > 0)
      .toSorted((a, b) => a.postings.length - b.postings.length)
      .slice(0, MOST_TERMS);
    const averageLength = this.totalLength / documents.length;
    const found = new Map<number, Ranked<Document>>();
    let left = MOST_POSTINGS;
    for (const [index, { term, postings }] of lists.entries()) {
      const rarity = Math.log(1 + (documents.length - postings.length + 0.5) / (postings.length + 0.5));
      const share = Math.min(Math.floor(left / (lists.length - index)), postings.length);
      left -= share;
      const older = postings.length - share;
      const known = [...found.keys()]
        .slice(0, MOST_LOOKUPS)
        .flatMap((number) => postingOf(number, postings, older) ?? []);
      for (const posting of [...known, ...postings.slice(older)]) {
        const [number, count] = [Math.floor(posting / COUNTS), posting % COUNTS];
        const document = documents[number]!;
        if (!isWanted(document)) continue;
        const norm = 1 - LENGTH_WEIGHT + (LENGTH_WEIGHT * lengths[number]!) / averageLength;
        const ranked = found.get(number) ?? { document, score: 0, terms: [] };
        ranked.score += (rarity * count * (SATURATION + 1)) / (count + SATURATION * norm);
        ranked.terms.push(term);
        found.set(number, ranked);
      }
    }
    return [...found].sort(([a, one], [b, other]) => other.score - one.score || b - a).map(([, ranked]) => ranked);
  }
}

/** A binary search among those before `end`. */
function postingOf(number: number, postings: number[], end: number): number | undefined {
  for (let [low, high] = [0, end]; low < high;) {
    const middle = (low + high) >>> 1;
    const found = Math.floor(postings[middle]! / COUNTS);
    if (found === number) return postings[middle];
    if (found < number) low = middle + 1;
    else high = middle;
  }
  return undefined;
}
