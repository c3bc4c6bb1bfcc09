<?xml version="1.0" encoding="UTF-8"?>
<!-- A book shop's product page, in Chinese or English. docs/dictionaries.md explains the elements. -->
<dictionary name="books">
  <keyBlocks alpha="3" beta="0.01"/>

  <pattern name="month">\b(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\.?</pattern>
  <pattern name="year">(?&lt;!\d)(?:1[5-9]|20)\d\d(?!\d)</pattern>
  <pattern name="date">
    (?:\d\d?(?:st|nd|rd|th)?[ -])?{month}[ ,-]{0,2}(?:\d\d?(?:st|nd|rd|th)?,? ?)?{year}
    |{year} ?年(?: ?\d\d? ?月(?: ?\d\d? ?日)?)?
    |{year}[-/.]\d\d?(?:[-/.]\d\d?)?
    |(?:\d\d?[-/.]){1,2}{year}
    |\d\d?/\d\d?/\d\d\b
  </pattern>
  <pattern name="money">(?:US|CDN|CA|AU)?[$£€¥￥] ?\d[\d,]{0,9}(?:\.\d\d?)?|\d[\d,]{0,9}(?:\.\d\d?)? ?(?:元|USD|GBP|EUR)</pattern>
  <pattern name="binding">
    hard ?(?:cover|back|bound)|paper ?back|soft ?(?:cover|back)|mass market|board book|binding|spiral|leather|audio
    |\bCD\b|compact disc|cassette|mp3|e-?book|kindle|large print|calendar|平装|精装|简装
  </pattern>
  <pattern name="role">authors?|editors?|eds?\.|illustrator|translator|narrator|reader|foreword|introduction|contributor|photographer</pattern>
  <pattern name="by">(?:written |edited )?by(?: ?\({role}\))?(?: ?: ?| )</pattern>

  <!-- A heading is compared with the page's title up to here. -->
  <pattern name="heading.end">\s?[(\[（【]| by |:\s</pattern>
  <pattern name="label.filler">^(?:the|book|item|product)(?=.{5})</pattern>
  <pattern name="page.footer">copyright|©|all rights reserved|版权所有|ICP[备证]</pattern>

  <class name="name">
    <field name="title">
      <keywords>书名</keywords>
      <synonyms>title | book title | full title | 图书名称 | 题名 | 商品名称</synonyms>
      <sentence name="heading" in="heading" confidence="0.95">^.+</sentence>
      <sentence name="page-title" in="title" confidence="0.3">^(.{2,200}?)(?: by | [-|] |$)</sentence>
      <drop>\s?[(\[（【][^()\[\]（）【】]{0,30}{binding}[^()\[\]（）【】]{0,30}[)\]）】]|^《|》$</drop>
      <!-- Catalogues set a subtitle off with a spaced colon. -->
      <drop>\s: .*|\s?\(ISBN[^()]{0,40}\)|\s\[[^\[\]]{1,40}\]$</drop>
    </field>
    <field name="author">
      <keywords>author | authors | 作者</keywords>
      <synonyms>written by | author name | by author | 著者 | 编著 | 作译者 | 著译者</synonyms>
      <fallbacks>by | editor | editors | edited by | contributor | contributors | 主编 | 编者</fallbacks>
      <sentence name="byline" in="subheading" confidence="0.92">^{by}(.+)</sentence>
      <sentence name="role-after" in="subheading" confidence="0.85">^[^:]{2,60}\({role}(?:, [a-z]{3,15}){0,3}\).*|^[^:：]{2,40}[ /](?:编?著|主编)</sentence>
      <sentence name="byline-in-heading" in="heading" confidence="0.95">(?&lt;=\S) ?\bby(?!.* by ) (.+)</sentence>
      <sentence name="byline-in-title" in="title" confidence="0.5">\sby (?!.* by )([^:(|\d]{3,120}?)(?: ?[:(|\d]| - |$)</sentence>
      <sentence name="linked-name" in="links" confidence="0.4">^(?:[^\s\d:$]{1,20} ){1,4}[^\s\d:$]{2,20}$</sentence>
      <drop>\b{by}| ?\([^()]{0,40}\)|[\[【（][^\]】）]{1,4}[\]】）] ?|[ /]?(?:等 ?)?(?:编?著|主编)(?=$|[ ,，;；])| ?[|›].*</drop>
      <!-- "Lee, Ann" is one person; "Ann Lee, Bo Chan" are two. -->
      <split>\s?[;；、，/] ?|,? (?:and|with|&amp;) |(?&lt;=[^\s,;/] [^\s,]{1,30}) ?, ?(?![JS]r\b|Ph\.?D|M\.?D\b|I{2,3}\b)</split>
      <constraint minLength="2" maxLength="80" pattern="^(?!.*\b(?:reviews?|cart|basket|click|see all|more|sign in|wish ?list|be the first)\b)"/>
    </field>
    <field name="publisher">
      <keywords>publisher | 出版社</keywords>
      <synonyms>published by | publisher name | publishers | publishing house | 出版者 | 出版商 | 出版单位 | 出版发行</synonyms>
      <fallbacks>imprint | vendor | manufacturer | 出品方</fallbacks>
      <drop>;.*| ?\((?:{date}|{year})\).*|, (?:{date}|{year}).*| ?\|.*</drop>
      <constraint minLength="2" maxLength="120"/>
    </field>
  </class>

  <class name="code">
    <field name="isbn13">
      <keywords>ISBN-13 | ISBN | 书号</keywords>
      <synonyms>EAN | EAN-13 | ISBN/EAN | EAN/ISBN | ISBN/UPC | UPC/ISBN | ISBN number | 国际标准书号 | 标准书号 | 条形码</synonyms>
      <fallbacks>UPC | SKU | ISBN-10</fallbacks>
      <pick>(?&lt;!\d)97[89](?:[- ]?\d){10}(?!\d)</pick>
      <sentence name="in-title" in="title" confidence="0.6">\b97[89]\d{10}\b</sentence>
      <sentence name="bare" confidence="0.4">\b97[89](?:-?\d){10}\b</sentence>
    </field>
  </class>

  <class name="time">
    <heads>date | year | 日期 | 时间 | 年月</heads>
    <field name="publicationDate">
      <keywords>publication date | pub. date | publish date | date published | published | 出版日期 | 出版时间</keywords>
      <synonyms>release date | released | published on | publication year | year published | 出版年 | 出版年月</synonyms>
      <fallbacks>date | year | street date | on sale | copyright | publisher | published by | 印刷时间</fallbacks>
      <morphemes>pub | releas | 出版</morphemes>
      <pick>{date}</pick>
      <pick>{year}</pick>
      <sentence name="under-heading" in="subheading" confidence="0.35">(?:^|[|,(] ?|/ )({date})(?:$| ?[|/,)])</sentence>
    </field>
  </class>

  <class name="amount">
    <heads>price | 价 | 价格</heads>
    <field name="price">
      <keywords>price | our price | 售价 | 价格</keywords>
      <synonyms>online price | sale price | your price | 现价 | 折后价</synonyms>
      <fallbacks>list price | retail price | RRP | 定价 | 原价 | 市场价</fallbacks>
      <morphemes>price | 价</morphemes>
      <excluded>club | member | used | 评 | 会员</excluded>
      <pick>{money}</pick>
      <pick>^\d{1,6}\.\d\d?$</pick>
    </field>
  </class>

  <field name="edition">
    <keywords>edition | 版次</keywords>
    <synonyms>edition number | edition description | 版本</synonyms>
    <sentence name="after-publisher" confidence="0.6">^publisher:[^;]{1,120}; ([^;()]{1,40}?) edition\b</sentence>
    <constraint maxLength="60"/>
  </field>

  <!-- Labels of no field. They mark a key block, and show where the value before them ends. -->
  <attributes>
    format | binding | pages | page count | number of pages | language | dimensions | product dimensions | weight
    shipping weight | series | subject | subjects | category | reading level | age range | sales rank | availability
    illustrator | translator | narrator | you save | about the author | from the publisher | publisher's description
    页数 | 字数 | 开本 | 装帧 | 包装 | 纸张 | 印次 | 语种 | 丛书 | 丛书名 | 译者 | 原作名 | 副标题 | 作者简介 | 内容简介
  </attributes>
</dictionary>
