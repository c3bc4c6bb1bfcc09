import { ImageData, loadImage, type Canvas } from '@napi-rs/canvas';
import { OPS, type PDFDocumentProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { damaged, oversized } from '../errors.ts';
import { LIMITS, type Budget, type ReadDocument } from '../format.ts';
import { toHtml } from '../html.ts';
import type { Page } from '../pdf/geometry.ts';
import { layOutPages } from '../pdf/layout.ts';
import { blankPaper, pixelsOf } from './bitmap.ts';

/** Pages are read with a shorter side of about this many pixels: A4 at 170 to the inch. */
const SHORT_SIDE = 1400;
/** A long picture counts as a page for each stretch of this many times its width. */
const PAGE_SHAPE = 1.6;
const LONGEST_SIDE = 16_000;
/** A page that paints no picture and takes fewer steps than this shows no more than its own few words. */
const FEWEST_STEPS = 60;
const PICTURE_STEPS = new Set<number>([OPS.paintImageXObject, OPS.paintImageMaskXObject, OPS.paintInlineImageXObject]);

const scaleFor = ({ width, height }: { width: number; height: number }) =>
  Math.min(SHORT_SIDE / Math.min(width, height), LONGEST_SIDE / Math.max(width, height));

/** Reads numbered pictures while the budget lasts, and says which it did not read. One may turn out to need no reading. */
async function recogniseEach(indexes: number[], draw: (index: number) => Promise<Canvas | undefined>, budget: Budget) {
  const found = new Map<number, Page>();
  const warnings: string[] = [];
  for (const [done, index] of indexes.entries()) {
    if (!budget.ocrPages) {
      const count = indexes.length - done;
      warnings.push(
        `${count} scanned page(s), from page ${index + 1}, are past the limit of ${LIMITS.ocrPages} for OCR`,
      );
      break;
    }
    const canvas = await draw(index);
    if (!canvas) continue;
    budget.ocrPages = Math.max(0, budget.ocrPages - Math.ceil(canvas.height / canvas.width / PAGE_SHAPE));
    const { page, illegible } = await (await import('./page.ts')).readPicture(canvas);
    if (page.runs.length > 0) found.set(index, page);
    if (illegible > 0) warnings.push(`OCR could not make out ${illegible} line(s) of page ${index + 1}`);
    else if (page.runs.length === 0) warnings.push(`OCR found no text on page ${index + 1}`);
  }
  return { found, warnings };
}

async function drawPicture(bytes: Buffer): Promise<Canvas> {
  // The decoder would give the top of a PNG or a JPEG, and say nothing of the rest.
  const isCut = bytes[0] === 0x89 ? !bytes.includes('IEND') : bytes[0] === 0xff && !bytes.includes('ffd9', 'hex');
  if (isCut) throw damaged('the picture has no end marker');
  const image = await loadImage(bytes);
  if (image.width * image.height > LIMITS.pictureMegapixels * 1e6)
    throw oversized(`${LIMITS.pictureMegapixels} megapixels`);
  const scale = Math.min(1.5, scaleFor(image));
  const canvas = blankPaper(image.width * scale, image.height * scale);
  canvas.getContext('2d').drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas;
}

export async function readPictures(pictures: Buffer[], budget: Budget): Promise<ReadDocument> {
  const { found, warnings } = await recogniseEach(
    [...pictures.keys()],
    (index) => drawPicture(pictures[index]!),
    budget,
  );
  return {
    format: 'picture',
    html: toHtml(layOutPages([...found.values()]), { byOcr: true }),
    scanned: true,
    warnings,
  };
}

async function drawPdfPage(pdf: PDFDocumentProxy, index: number, hasGlyphs: boolean): Promise<Canvas | undefined> {
  const page = await pdf.getPage(index + 1);
  const { fnArray } = await page.getOperatorList();
  if (!hasGlyphs && fnArray.length < FEWEST_STEPS && !fnArray.some((step) => PICTURE_STEPS.has(step))) return undefined;
  const viewport = page.getViewport({ scale: scaleFor(page.getViewport({ scale: 1 })) });
  const canvas = blankPaper(viewport.width, viewport.height);
  // pdf.js draws with its own, older copy of the canvas library, which crashes on a damaged picture and so is not ours.
  const { width, height } = canvas;
  const drawn = (pdf.canvasFactory as { create(width: number, height: number): { canvas: Canvas } }).create(
    width,
    height,
  );
  await page.render({ canvas: drawn.canvas as never, viewport }).promise;
  canvas.getContext('2d').putImageData(new ImageData(pixelsOf(drawn.canvas), width, height), 0, 0);
  page.cleanup();
  return canvas;
}

/** `garbled` are the pages whose fonts give characters that are no text. */
export const recognisePdfPages = (pdf: PDFDocumentProxy, indexes: number[], garbled: number[], budget: Budget) =>
  recogniseEach(indexes, (index) => drawPdfPage(pdf, index, garbled.includes(index)), budget);
