import { createHash } from 'node:crypto';

const BUYERS = [
  '青禾县水务局',
  '云栖市第三中学',
  '临溪区人民医院',
  '望川镇人民政府',
  '北岚市城市管理局',
  '松原新区消防大队',
  '澄江职业学院',
];
const THINGS = ['泵站改造工程', '食堂设备采购项目', '物业管理服务项目', '道路养护工程', '信息系统运维服务'];
const HOURS_APART = 7;

/** An invented notice. `serial` makes every value of it differ from those of the others. */
export function inventNotice(serial, column, age) {
  const buyer = BUYERS[serial % BUYERS.length];
  const number = `QH-2026-${String(serial).padStart(4, '0')}`;
  const project = `${buyer}第${serial}批${THINGS[serial % THINGS.length]}`;
  const hash = createHash('sha256').update(number).digest();
  const time = Math.floor(Date.now() / 1000 - 60 - age * HOURS_APART * 3600) * 1000;
  const stamp = new Date(time + 8 * 3_600_000).toISOString().slice(0, 19).replace('T', ' ');
  const lines = [
    `一、项目编号：${number}`,
    `二、项目名称：${project}`,
    `三、预算金额：${100 + serial}万元`,
    '四、资格要求：具有独立承担民事责任的能力，近三年内在经营活动中没有重大违法记录，本项目不接受联合体。',
    `五、采购人：${buyer}`,
    '六、代理机构：远帆工程咨询有限公司',
    '七、联系电话：0000-5550100',
  ];
  return {
    column,
    buyer,
    number,
    lines,
    time,
    stamp,
    day: stamp.slice(0, 10),
    compactDay: stamp.slice(0, 10).replaceAll('-', ''),
    id: 41_000 + serial * 7,
    uuid: hash.toString('hex', 0, 16).replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-'),
    /** Holds `+`, `/` and `=`, which a URL must escape. */
    key: `a+${hash.toString('base64', 0, 10)}`,
    title: `${project}${column.name.slice(-4)}`,
    html: lines.map((line) => `<p>${line}</p>`).join(''),
  };
}

/** A one-page PDF of some lines of Chinese, in a font that readers supply. */
export function pdfOf(lines) {
  const hex = (line) => Buffer.from(line, 'utf16le').swap16().toString('hex');
  const text = `BT /F 9 Tf 40 800 Td 20 TL ${lines.map((line) => `<${hex(line)}> Tj T*`).join(' ')} ET`;
  const objects = [
    '/Type /Catalog /Pages 2 0 R',
    '/Type /Pages /Kids [3 0 R] /Count 1',
    '/Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Contents 7 0 R /Resources << /Font << /F 4 0 R >> >>',
    '/Type /Font /Subtype /Type0 /BaseFont /STSong-Light /Encoding /UniGB-UCS2-H /DescendantFonts [5 0 R]',
    '/Type /Font /Subtype /CIDFontType0 /BaseFont /STSong-Light /FontDescriptor 6 0 R ' +
      '/CIDSystemInfo << /Registry (Adobe) /Ordering (GB1) /Supplement 4 >>',
    '/Type /FontDescriptor /FontName /STSong-Light /Flags 6',
  ].map((entries) => `<< ${entries} >>`);
  objects.push(`<< /Length ${text.length} >>\nstream\n${text}\nendstream`);
  let file = '%PDF-1.4\n';
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [index, object] of objects.entries()) {
    table += `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  const trailer = `trailer << /Size ${objects.length + 1} /Root 1 0 R >>\nstartxref\n${file.length}\n%%EOF`;
  return new Response(file + table + trailer, { headers: { 'content-type': 'application/pdf' } });
}
