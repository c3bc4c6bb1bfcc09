// Invented book shops, each laid out in its own way, for wrappers and the books dictionary to be tried on.
import { createHash } from 'node:crypto';

const WORDS = 'Salt Harbour Winter Lantern Orchard Glass Iron Meadow Thunder Paper Crow Ember Tide Maple Stone'.split(
  ' ',
);
const GIVEN_NAMES = ['Ada', 'Bruno', 'C. J.', 'Delia', 'Émile', 'Farah', 'Gus T.', 'Hana'];
const SURNAMES = ['Quillon', "O'Marrow", 'Vantry', 'de Sorrel', 'Hask-Ellery', 'McTavern', 'Brindle', 'Oakhurst'];
const PUBLISHERS = [
  'Tern Press',
  'Fenwick, Dole & Co.',
  'Larkspur',
  'Old Mill Books',
  'HOB Publishing Group',
  "St. Orrin's",
];
const MONTHS = 'January February March April May June July August September October November December'.split(' ');
const BINDINGS = ['Hardcover', 'Paperback', 'Paperback', 'Audio CD'];

function randomFrom(seed) {
  let draws = 0;
  const below = (limit) => createHash('sha256').update(`${seed} ${draws++}`).digest().readUInt32BE() % limit;
  return { below, pick: (items) => items[below(items.length)], chance: (share) => below(1000) < share * 1000 };
}

export function inventBook(seed) {
  const { below, pick, chance } = randomFrom(seed);
  const word = () => pick(WORDS);
  const titles = [
    `The ${word()} ${word()}`,
    `${word()} by ${word()}light`,
    `${word()} & ${word()}: A Novel`,
    `${word()}, ${word()} and the ${word()}'s End`,
    `${word()} ${below(90) + 10} (${word()} Cycle, Book ${below(5) + 1})`,
    `Who Took the ${word()}?`,
  ];
  const names = Array.from({ length: pick([1, 1, 1, 2, 2, 3]) }, () => `${pick(GIVEN_NAMES)} ${pick(SURNAMES)}`);
  const digits = `9781${String(below(1e8)).padStart(8, '0')}`;
  const sum = digits.split('').reduce((total, digit, index) => total + digit * (index % 2 ? 3 : 1), 0);
  return {
    title: pick(titles),
    authors: [...new Set(names)],
    isbn: digits + ((10 - (sum % 10)) % 10),
    publisher: pick(PUBLISHERS),
    year: pick([2010, 2010, 2010, 2009, 1998]),
    month: below(12) + 1,
    day: below(28) + 1,
    binding: pick(BINDINGS),
    price: `${below(30) + 5}.99`,
    pages: chance(0.8) ? below(600) + 90 : undefined,
    edition: chance(0.3) ? pick(['Reprint', '2nd', 'Revised']) : undefined,
    series: chance(0.25) ? `${word()} Cycle` : undefined,
  };
}

const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll("'", '&#39;');
const link = (text) => `<a href="/find?q=${encodeURIComponent(text)}">${escaped(text)}</a>`;
const when = (value, html) => (value ? html : '');
const twoDigits = (number) => String(number).padStart(2, '0');
const longDate = ({ year, month, day }) => `${MONTHS[month - 1]} ${day}, ${year}`;
const shortened = (text) => (text.length > 28 ? `${text.slice(0, 25)}...` : text);

/** Each layout gives a book's markup, and those of its values that it spells in its own way. */
const LAYOUTS = {
  bullets: (book) => ({
    isbn13: `978-${book.isbn.slice(3)}`,
    publicationDate: longDate(book),
    html: `<div class="buying"><h1 class="name"><span id="heading">${escaped(book.title)} <span style="font-size:16px">[${book.binding}]</span></span></h1>
      <span>${book.authors.map((name) => `${link(name)} <span class="role">(Author)</span>`).join(', ')}</span></div>
      <table><tr><td>List Price:</td><td>$${book.price}</td></tr></table>
      <h2>Product Details</h2><div class="content"><ul>${when(book.series, '<li><b>Reading level:</b> Young Adult</li>')}
      ${when(book.pages, `<li><b>${book.binding}:</b> ${book.pages} pages</li>`)}
      <li><b>Publisher:</b> ${escaped(book.publisher)}${when(book.edition, `; ${book.edition} edition`)} (${longDate(book)})</li>
      <li><b>Language:</b> English</li><li><b>ISBN-10:</b> ${book.isbn.slice(3)}</li><li><b>ISBN-13:</b> 978-${book.isbn.slice(3)}</li></ul></div>`,
  }),
  bylineInHeading: (book) => ({
    publicationDate: `${MONTHS[book.month - 1]} ${book.year}`,
    html: `<div id="top"><h1>${escaped(book.title)} <em>by ${book.authors.map(link).join(', ')}</em></h1><p>(${book.binding})</p></div>
      <h3>Product Details</h3><ul><li>Pub. Date: ${MONTHS[book.month - 1]} ${book.year}</li>
      <li>Publisher: ${book.pages ? link(book.publisher) : escaped(book.publisher)}</li><li>Format: ${book.binding}${when(book.pages, `, ${book.pages}pp`)}</li></ul>
      <ul>${when(book.series, `<li>Series: ${book.series}</li>`)}<li>ISBN-13: <a class="code">${book.isbn}</a></li><li>ISBN: <a class="code">${book.isbn.slice(3)}</a></li></ul>`,
  }),
  labelAbove: (book) => ({
    publicationDate: `${twoDigits(book.day)}/${twoDigits(book.month)}/${book.year}`,
    html: `<div><h1>${escaped(book.title)} (${book.binding})</h1><p>by ${book.authors.map(link).join(' and ')}</p><p>RRP £${book.price}</p></div>
      <div><h2>Book details</h2><p><strong>Published</strong><br>${twoDigits(book.day)}/${twoDigits(book.month)}/${book.year}</p>
      ${when(book.edition, `<p><strong>Edition</strong><br>${book.edition}</p>`)}
      <p><strong>Publisher</strong><br>${link(book.publisher)}</p><p><strong>ISBN</strong><br>${book.isbn}</p></div>`,
  }),
  bareTable: (book) => {
    const row = (label, value) => when(value, `<tr><td><b>${label}&nbsp;:</b></td><td>&nbsp;${value}</td></tr>`);
    return {
      publicationDate: `${book.month}/${book.day}/${book.year}`,
      html: `<table><tr><td><img src="/${book.isbn}.jpg" alt="${escaped(book.title)}"></td><td><font size="4"><b>${escaped(book.title)}</b></font>
        <table>${row(book.authors.length > 1 ? 'Authors' : 'Author', escaped(book.authors.join('; ')))}${row('Series', book.series)}${row('Format', book.binding)}
        ${row('ISBN', book.isbn)}${row('Pages', book.pages)}${row('Publish Date', `${book.month}/${book.day}/${book.year}`)}
        ${row('Edition', book.edition)}${row('Publisher', escaped(book.publisher))}${row('Our Price', `$${book.price}`)}</table></td></tr></table>`,
    };
  },
  brokenLines: (book) => ({
    publicationDate: String(book.year),
    html: `<h1>${escaped(book.title)}</h1><span>By: ${book.authors.map(link).join(', ')}</span><br>
      <span>${escaped(book.publisher)} / ${book.year} / ${book.binding}</span><h4>Product Information</h4>
      <table><tr><td><b>Format:</b> ${book.binding}<br>${when(book.pages, `<b>Number of Pages:</b> ${book.pages}<br>`)}
      <b>Vendor:</b> ${escaped(book.publisher)}<br><b>Publication Date:</b> ${book.year}<br></td>
      <td><b>ISBN:</b> ${book.isbn.slice(3)}<br><b>ISBN-13:</b> ${book.isbn}<br>${when(book.series, `<b>Series:</b> ${book.series}`)}</td></tr></table>`,
  }),
  unlabelled: (book) => ({
    publicationDate: longDate(book),
    html: `<div class="item"><h1>${escaped(book.title)}</h1>${when(book.series, `<h3>${book.series}</h3>`)}<h2>${book.authors.map(link).join(' ')}</h2>
      <div class="facts"><div>${book.binding}</div>${when(book.edition, `<div>${book.edition}</div>`)}<div>${longDate(book)}</div></div></div>
      <dl>${when(book.pages, `<dt>Pages</dt><dd>${book.pages}</dd>`)}<dt>ISBN 13</dt><dd>${book.isbn}</dd><dt>ISBN 10</dt><dd>${book.isbn.slice(3)}</dd>
      <dt>Publisher</dt><dd>${escaped(book.publisher)}</dd></dl>`,
  }),
  oneLine: (book) => ({
    publicationDate: `${twoDigits(book.day)} ${MONTHS[book.month - 1]} ${book.year}`,
    html: `<h1><span property="title">${escaped(book.title)}</span> (${book.binding})</h1><p>By (author) ${book.authors.map(link).join(', By (author) ')}</p>
      <p><em>Publisher:</em> ${escaped(book.publisher)} | <em>Published:</em> ${twoDigits(book.day)} ${MONTHS[book.month - 1]} ${book.year} |
      <em>Format:</em> ${book.binding}</p><p><em>ISBN 13:</em> ${book.isbn} <em>ISBN 10:</em> ${book.isbn.slice(3)}</p>`,
  }),
};

export const SHOPS = Object.keys(LAYOUTS);

const otherBook = (book) =>
  `<li><div class="other">${link(book.title)}<br>by ${link(book.authors[0])}<br>${book.binding}, $${book.price}</div></li>`;

/** A shop's page for one book, among menus and other books, and the values that it shows. */
export function shopPage(shop, seed, { otherBooks = 4 + (seed % 5) } = {}) {
  const book = inventBook(seed);
  const { html, isbn13 = book.isbn, publicationDate } = LAYOUTS[shop](book);
  const others = Array.from({ length: otherBooks }, (_, index) => otherBook(inventBook(1e6 + seed * 1000 + index)));
  return {
    source: `${shop} ${seed}`,
    fields: {
      title: [book.title],
      author: book.authors,
      isbn13: [isbn13],
      publisher: [book.publisher],
      publicationDate: [publicationDate],
    },
    html: `<!doctype html><html><head><meta charset="utf-8"><title>${escaped(`${book.title} by ${book.authors[0]} - ${book.isbn}`)} | Inkwell Books</title>
      <meta name="description" content="Buy ${escaped(book.title)}"><script>var isbn = "${book.isbn}";</script></head><body>
      <div id="menu"><ul><li>${link('Home')}</li><li>${link('Browse by Publisher')}</li><li>${link('Best of 2010')}</li></ul>
      <select><option>Title</option><option>Author</option><option>Publisher</option><option>ISBN</option></select></div>
      ${when(seed % 3 === 0, `<div><p>Staff pick</p><ul>${others.pop()}</ul></div>`)}
      <div class="crumbs">${link('Books')} &gt; <span>${escaped(shortened(book.title))}</span></div>
      ${html}
      <h2>Readers also bought</h2><ul>${others.join('\n')}</ul><p>&copy; 2010 Inkwell Books</p></body></html>`,
  };
}
