<?xml version="1.0" encoding="UTF-8"?>
<!-- Regular expressions that tell whether two notices are about one procurement. Spaces in them are ignored. -->
<projects>
  <!-- The group that matches is the lot's number or letter. -->
  <lot>
    第?(?&lt;![a-z\d])([\d一二三四五六七八九十]{1,3}|[a-z]\d{0,2})号?(?:标段|标包|标项|分标|合同包|采购包|分包|包(?![装括含子头间厢]))
    | (?:标段|标包|标项|分标|包组|包件|包)[:\(]?([\d一二三四五六七八九十]{1,3}|[a-z])(?![a-z\d次年期批])
  </lot>
  <!-- A new call for bids. With no number it is the second. -->
  <round>
    第([\d一二三四五六七八九十]{1,2})次(?=\)|$|招标|采购|公开|竞争|询|磋|谈|比选|公告|中标|成交|结果|废标|流标)
    | (?&lt;![\d一二三四五六七八九十第])([2-9二三四五六七八九])次(?=\)|$|招标|采购|公开|竞争|询|磋|谈|比选|公告|中标|成交|结果|废标|流标)
    | 重新(?:招标|采购|公告|询价|比选) | 重招
  </round>
  <!-- What sites put in front of a title. -->
  <badges>^(?:[\[【][^\]】]{0,30}[\]】]){1,5}</badges>
  <!-- Endings that one notice gives a project's name and the next leaves out. -->
  <name-ending>(?:采购|招标|项目){1,4}$</name-ending>
  <!-- What stands in a field that has no value. -->
  <placeholder>^(?:无|暂无|略|待定|不详|null|none|undefined)$ | 详见 | ^见 | xxx | ××</placeholder>
</projects>
