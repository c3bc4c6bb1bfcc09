<?xml version="1.0" encoding="UTF-8"?>
<!-- How the words of any subject show whether a table cell names an attribute or holds a value. -->
<tables>
  <!-- The last morpheme of a name says what kind of thing its value is. -->
  <attribute-endings>
    名称 名 全称 简称 姓名 缩写 序号 编号 号码 代码 编码 型号 证号 账号 包号 文号 代号 批号 牌号 卡号 学号 工号 邮编
    时间 日期 期限 年限 年月 周期 工期 年份 年度 年龄 时长 时限 寿命 效期 货期 务期 保期 止日 始日 期间
    额 价 价格 价值 费用 成本 预算 收入 支出 资本 金额 合计 总计 小计 共计 工资
    数 量 率 度 比 比例 比重 面积 体积 容积 尺寸 规格 大小 长 宽 高 重 径 距 距离 程 速 压 电流 力 积 耗 值 级 分
    地址 地点 住址 住所 地 地区 区域 位置 场所 籍贯 国籍 国家 民族 性别 学历 学位 专业 职务 职称 职位 岗位 职业 面貌
    电话 手机 传真 邮箱 邮件 网址 人 者 员 代表 经理 单位 部门 机构 厂家 厂商 商 方 品牌 户行
    类 类型 类别 种类 性质 方式 方法 形式 模式 状态 状况 情况 关系 结果 结论 原因 理由 依据 来源 用途 目的 目标
    内容 范围 要求 需求 标准 条件 说明 描述 简介 介绍 概况 摘要 备注 意见 建议 评价 措施 特点 功能 性能 参数 配置 指标
    项目 事项 科目 信息 资料 资质 资格 业绩 排名 名次 排序 标段 标的 品目 签字 签名 签章 盖章 颜色 材质 材料 结构 系统 版本 接口 行业
    属性 特征 特色 特性 优势 作用 效果 原则 流程 步骤 阶段 进展 计划 任务 责任 职责 经历 背景 主题 标题 题目 对象 渠道 币种 编制 规模 频次 误差 噪音 像素 内存 电源 身份 生日 爱好 特长 别称 语言
  </attribute-endings>
  <attribute-beginnings>是否 有无 所属 所在 主要 最大 最小 最高 最低 额定 平均 其中 本期 上期 期初 期末 本年 上年 年初 年末 第一 第二 第三 第四 第五 第1 第2 第3 第4 第5</attribute-beginnings>
  <!-- Names of particular organisations, places and things. -->
  <value-endings>公司 集团 合伙 厂 事务所 研究所 研究院 设计院 大学 学院 学校 中学 小学 医院 支行 分行 局 委员会 政府 中心 省 市 县 镇 村 路 街 室</value-endings>
  <!-- Inside a long name, these show it to be a particular project's or place's. -->
  <value-marks>省 市 县 镇 村 路 公司 医院 大学 学院</value-marks>
  <!-- Whole answers. -->
  <values>是 否 有 无 男 女 合格 不合格 通过 不通过 符合 不符合 支持 不支持 正常 良好 优秀 适用 不适用 未知 暂无 同上 略 台 套 个 件 批 项 张 只 辆 米 吨 元 万元</values>
  <!-- Headers of a column that lists attributes, with their values to its right. -->
  <label-headers>项目 事项 参数 参数名 参数名称 指标 指标名称 属性 科目 条款 条款名称 类别 内容 名称</label-headers>
  <totals>合计 总计 小计 共计 总额 总价</totals>
</tables>
