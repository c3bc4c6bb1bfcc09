import { readSource } from '@bidmine/documents';
import { gunzipSync } from 'node:zlib';
import { crossCheck } from '@bidmine/core/checks';
import { EXTRACTOR_VERSION, extractNotice } from '@bidmine/core/content';
import { withWords, type Dictionary } from '@bidmine/core/dictionary';
import type { PackedTree, Reply } from '@bidmine/core/page';
import { stageLinksIn } from '@bidmine/core/projects';
import { carryOverAttachments } from '@bidmine/core/reread';
import { familyOf, siteDictionary, type DictionaryWord } from '@bidmine/store/dictionary';
import type { NoticeContent, StoredPage } from '@bidmine/store/notices';
import type { Snapshot, StoredReading } from '@bidmine/store/versions';
import { withFiles } from './attachments.ts';
import { teach, withCorrections } from './corrections/teach.ts';

export interface Task {
  source: StoredPage;
  words: DictionaryWord[];
  /** Of the page's latest snapshot. */
  tree?: PackedTree;
}

const dictionaries = { words: '', bySetting: new Map<string | null, Dictionary>() };

/** A dictionary is compiled on first use, so each is kept until the accepted words change. */
function dictionaryFor(setting: string | null, words: DictionaryWord[]): Dictionary {
  const { bySetting } = dictionaries;
  const wordsNow = JSON.stringify(words);
  if (wordsNow !== dictionaries.words) bySetting.clear();
  dictionaries.words = wordsNow;
  let dictionary = bySetting.get(setting);
  if (!dictionary) {
    const base = siteDictionary(setting);
    const accepted = words.filter((word) => word.dictionary === familyOf(base));
    dictionary = withWords(base, accepted);
    bySetting.set(setting, dictionary);
  }
  return dictionary;
}

export const replyOf = ({ url, contentType, gzipped }: Snapshot): Reply => ({
  url,
  contentType: contentType ?? undefined,
  bytes: gunzipSync(gzipped),
});

/** What one version of a page says by itself, which is all that re-reads compare. */
export type PageReading = Omit<NoticeContent, 'pageLength' | 'fileTexts'>;

/** Reads a snapshot as its site's settings say. Throws an InputError for a page that cannot be read. */
export async function readStoredPage({ source, words, tree }: Task, snapshot: Snapshot): Promise<PageReading> {
  const dictionary = dictionaryFor(source.dictionary, words);
  const forWrapper = Boolean(source.wrapper) || source.nodeWrappers.length > 0;
  const page = { ...replyOf(snapshot), encoding: source.encoding ?? undefined, forWrapper };
  const hints = { title: source.linkTitle, date: source.linkDate };
  const extraction = await extractNotice({ readSource, page, hints, packed: tree }, dictionary);
  const content = { ...teach(extraction.record, extraction.tree, source, dictionary), body: extraction.bodyText };
  if (source.history && source.expiredAttachments.length > 0) {
    carryOverAttachments(content, source.history.stored, source.expiredAttachments);
  }
  return {
    ...content,
    scanned: extraction.scan,
    warnings: extraction.warnings,
    unknownAttributes: extraction.unknownAttributes,
    needsAttachments: extraction.wantsAttachments && dictionary.givesTenderRecord,
    wantsOcr: extraction.wantsOcr,
    stageLinks: stageLinksIn(extraction.tree, snapshot.url),
    extractorVersion: EXTRACTOR_VERSION,
    dictionaryVersion: `${dictionary.name}@${dictionary.version}`,
    dictionary: familyOf(dictionary),
  };
}

/** A reading from a stored record, for a version whose snapshot is no longer kept. */
export function readKept(source: StoredPage, kept: StoredReading, words: DictionaryWord[]): PageReading {
  const nothingNew = { unknownAttributes: [], needsAttachments: false, wantsOcr: false };
  return { ...kept, ...nothingNew, dictionary: familyOf(dictionaryFor(source.dictionary, words)) };
}

/** Adds to a page's reading what its files say, and then a person's corrections. */
export function completeReading(source: StoredPage, page: PageReading, words: DictionaryWord[]): NoticeContent {
  const dictionary = dictionaryFor(source.dictionary, words);
  const whole = withFiles(page, source.files, dictionary);
  const numberAsRead = whole.record.projectNumber;
  const corrected = withCorrections({ record: whole.record, fields: page.fields }, source.corrections, dictionary);
  crossCheck(corrected.record);
  const warnings = [...new Set([...page.warnings, ...whole.warnings, ...corrected.warnings])];
  return { ...page, ...whole, ...corrected, warnings, numberAsRead, pageLength: page.body.length };
}
