import type { Templates } from '../../translate.ts';

/** Of filters, and of checking a subscription. */
export const SEARCH_REASONS: Templates = {
  'a method; use {1}': '采购方式',
  'a way to judge bids; use {1}': '评标方法',
  'one of {1}': '可选的值',
  'has more than {1} groups': '超过 {1} 组',
  '"{1}" is not a group of words; write FIELD:MODE:WORDS, such as title:any:CT,超声':
    '“{1}”不是一组词；请选好字段和条件，并填写要找的词',
  'choose a file to check': '请选择要核对的文件',
  'its text is not all UTF-8, nor all GBK; it may be cut short, or pasted together from files of both kinds':
    '文件的文字编码不统一（UTF-8 与 GBK 混杂）；可能是文件不完整，或由两种编码的文件拼接而成',
  'it is not a spreadsheet; give an Excel or CSV file': '这不是表格；请上传 Excel 或 CSV 文件',
  'no column is headed as the titles of notices; put 标题 or 项目名称 above them':
    '没有找到标题列；请把公告标题那一列的表头写成“标题”或“项目名称”',
  'the sheet has headings, but no notices under them': '表格只有表头，没有公告',
  'it lists more than {1} notices; check a part at a time': '公告超过 {1} 条；请分批核对',
};
