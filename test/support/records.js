const SINGLE_VALUES = `title projectName projectNumber scope qualifications submissionPlace noticeType method category
  publishedAt documentsFrom documentsUntil bidDeadline openingAt awardDate budget ceilingPrice awardAmount bidBond region`;

const partyOf = (party) => (typeof party === 'string' ? { name: party, address: null, contacts: [] } : (party ?? null));

/** A whole record with these values. `buyer` and `agency` may be just names. */
export const recordWith = ({ buyer, agency, ...values }) => ({
  ...Object.fromEntries(SINGLE_VALUES.split(/\s+/).map((field) => [field, values[field] ?? null])),
  buyer: partyOf(buyer),
  agency: partyOf(agency),
  projectContacts: values.projectContacts ?? [],
  awards: values.awards ?? [],
  candidates: values.candidates ?? [],
  items: values.items ?? [],
  attachments: values.attachments ?? [],
  attributes: values.attributes ?? [],
  evidence: values.evidence ?? {},
});

/** The day in China, so many days from now. */
export const dayFromNow = (days) => new Date(Date.now() + (days * 24 + 8) * 3_600_000).toISOString().slice(0, 10);
