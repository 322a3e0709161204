// What came with the page: its words, and what its key allows.

export const { words, mayPlay, tables, filmedTable, securePort } = JSON.parse(document.documentElement.dataset.given);
export const language = document.documentElement.lang;

export const filled = (sentence, fields) => sentence.replace(/{(\w+)}/g, (field, name) => fields[name] ?? field);

export const tableName = (number) => filled(words.table, { number });

// English is spoken with several orders of day and month, so the browser's own variety is used where it has one.
const locale = navigator.languages.find((each) => each.split("-")[0] === language) ?? language;
let dates;

export function dateInWords(day) {
  const date = new Date(`${day}T12:00`);
  dates ??= new Intl.DateTimeFormat(/^[a-z]{2,3}(-[A-Z]{2})?$/.test(locale) ? locale : undefined, {
    dateStyle: "long",
  });
  return Number.isNaN(date.valueOf()) ? day : dates.format(date);
}
