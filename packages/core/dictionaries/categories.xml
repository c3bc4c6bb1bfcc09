<?xml version="1.0" encoding="UTF-8"?>
<!--
  Morphemes that tell goods from works from services, arranged after the government procurement catalogue.
  The longest match wins. Weight 3 says what is bought, 2 is good evidence, and 1 is a hint.
-->
<categories>
  <!-- What a notice's own statement of its category may say. -->
  <stated name="goods">货物 物资 材料 设备</stated>
  <stated name="works">工程 施工</stated>
  <stated name="services">服务 勘察 设计 监理 咨询</stated>

  <!-- A buyer's name ends in one of these. What comes before says little about the purchase. -->
  <organisation>
    局 厅 委员会 政府 办事处 办公室 管理处 管理所 管理站 总站 公司 集团 医院 卫生院 保健院 大学 学院 学校 中学 小学 幼儿园 党校
    研究所 研究院 科学院 法院 检察院 监狱 戒毒所 总队 支队 大队 部队 海关 银行 分行 支行 联合会 协会 工会 管委会 村委会 合作社 中心 本级 机关 检查站 宣传部 组织部
  </organisation>

  <!-- Words of the procedure, and words that only look as if they held a morpheme. -->
  <neutral>
    项目 政府采购 采购公告 采购公示 采购结果 采购编号 采购中心 及服务 及相关服务 及配套服务 及伴随服务 服务能力 公共服务 综合服务 图书馆 楼宇 机场 机制 机动 车间 车站 苗族 医药 药学 信息中心 学术 交通运输 生态环境 自然资源 办公楼 公告 公示 招标 公开招标 竞争性 谈判 磋商 询价 单一来源 中标 成交 结果 更正 变更 废标 流标 终止 合同 资格预审 邀请 电子化 不见面
    标段 包件 批次 二次 重新 年度 计划 意向 编号 资金 补助 专项 第一批 第二批 街道 自治区 开发区 园区 新区 地区 社区 机构 单位
    服务中心 服务站 服务区 服务大厅 服务业 工程学院 工程大学 工程技术 工程系 工程中心 建设兵团 建设局 管理局 管理中心 管理委员会 监督管理 检验检疫
  </neutral>

  <category name="goods" weight="3">
    设备 仪器 装备 器材 器械 物资 耗材 试剂 货物 购置 购置项目 添置 供货 家具 用品 用具 设备采购 材料采购 备件 配件 备品 车辆购置
  </category>
  <category name="goods" weight="2">
    仪 机 器 车 柜 床 镜 泵 灯 桌 椅 屏 箱 剂 肥 苗 药 服 鞋 帽 桶 炉 煤 纸 盒
    计算机 电脑 服务器 工作站 终端 硬件 存储 交换机 防火墙 显示屏 一体机 黑板 白板 投影 多媒体 音响 广播 摄像 空调 电梯 锅炉 电器 家电 厨具 灯具 教具 玩具 乐器 工具 机具 农机 机械 装置 机组 模型 标本
    车辆 汽车 客车 轿车 无人机 机器人 船 艇 电缆 电线 光缆 管材 管件 阀门 水表 电表 仪表 电源 电池 钢材 水泥 砂石 建材 材料 原料 产品 制品 芯片 组件 部件
    彩超 超声 CT DR 磁共振 内窥镜 监护 诊断系统 药品 疫苗 饮片 试剂盒 口罩 防护服 辅具 假肢 助听器
    图书 教材 教科书 期刊 雷达 传感器 物品 慰问品 消耗品 物料 饲草 辅材 钢管 砖 书籍 文献 服装 制服 校服 被装 被服 棉被 帐篷 窗帘 床上用品 课桌 密集架 货架
    食品 食材 大米 面粉 粮油 食用油 蔬菜 水果 肉 牛奶 鸡蛋 副食 主食 奶粉 营养包 饲料 种子 苗木 种苗 化肥 肥料 农药 地膜 农资 母牛 种羊 燃料 燃油 柴油 汽油 煤炭
    实训室 实验室 教室 一批 配备 配置 及安装 购买设备 设施设备
  </category>
  <category name="goods" weight="1.5">系统 系统建设 系统改造 信息化建设 软件 监控 智慧 智能 智能化 信息化 实训 实验 能力提升 能力建设 虚拟仿真 管理系统 监测系统 检测系统 测量系统 LED 安防 医用 数据库</category>
  <category name="goods" weight="1">平台 采购项目 教学 更新 更换 网络 安装 标识 牌 品 具 料 台 板 管 袋 卡 计 油 气 酒 衣 架 塔 站 罐</category>
  <!-- Anything is 采购, but with nothing else to go on it is most often goods. -->
  <category name="goods" weight="0.7">采购</category>

  <category name="works" weight="3">
    工程 施工 总承包 EPC 修缮 装修 改建 扩建 改扩建 翻建 重建 新建 土建 硬化 维修改造 装修改造 工程项目 建设工程
  </category>
  <category name="works" weight="2">
    加固 敷设 土方 土石方 拆除 装饰 防水 翻新 铺设 铺装 修建 整修 大修 中修 清淤 疏浚 护坡 护岸 挡墙 围墙 屋面 屋顶 外墙 立面 路面 地面 道路 公路 桥梁 桥 涵 隧道 管网 渠 堤 水毁 基础设施 亮化 绿化 造林 厂房 大棚 温室 公厕 厕所 操场 运动场 球场 广场 停车场 高标准农田 美丽乡村 人居环境
  </category>
  <category name="works" weight="1.5">改造 维修 整治</category>
  <category name="works" weight="1">建设 棚 墙 修复 治理 提升 楼 房 路 村 场地 公园 景观 饮水 供水 排水 污水 配套 基地 小区 库房 用房 宿舍</category>

  <category name="services" weight="3">
    服务 服务项目 购买服务 外包 委托 托管 监理 设计 勘察 咨询 审计 评估 评价 编制 规划 保险 租赁 物业 保洁 保安 运维 维保 运营 培训 调查 普查 测绘 劳务 派遣 代理 第三方
  </category>
  <category name="services" weight="2">
    维护 保养 养护 管护 运行 管理 检测 监测 抽检 检定 鉴定 认证 测评 测试 评审 审查 核查 排查 清查 巡查 勘查 勘测 测量 探测 论证 研究 课题 方案 报告 可研 造价 结算 绩效 法律 顾问 会计
    宣传 推广 广告 策划 活动 会议 展览 展会 博览会 论坛 大赛 赛事 比赛 演出 拍摄 制作 出版 印刷 翻译 节目 视频制作 课程
    体检 筛查 养老 照护 护理 社工 餐饮 配送 运输 物流 搬迁 搬运 清运 清扫 清洗 洗涤 消杀 防治 处置 环卫 安保 值守 租用 承包 经营
    开发 技术支持 集成 数据处理 档案整理 建库 确权 登记 划定 区划 修编 工作 作业 专线 链路 等保 等级保护 供应商库 承办 承保 定点 可行性研究 租费 数据治理 招租 出租 租车 疗养 演练 演习 审核 复核 检验 抽查 修订 制订 编纂 扫描 检修 代维 意外险 责任险 摄影 栏目 宣传片 纪录片 营销 招商 赛 展 研发 研制 监督 定界 测算 诊疗 救助 关爱 帮扶
  </category>
  <category name="services" weight="1">购买 升级 数字化 文化 教育 人才 行动 交流 遴选 入围 清理 修理 对接 数据 档案 业务 试点 体系 资源 处理 保障 网站 整理</category>
</categories>
