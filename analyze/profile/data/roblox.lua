---@profile roblox Roblox
---@include lua
---@dialect luau
---@marker *.project.json wally.toml *.rbxl *.rbxlx
---@telltale 5 game:GetService Instance.new script.Parent :WaitForChild :FindFirstChild CFrame.new CFrame.Angles UDim2.new
---@telltale 4 Vector3.new Color3.fromRGB workspace.CurrentCamera game.Players game.Workspace RunService.Heartbeat
---@telltale 2 task.wait task.spawn task.defer task.delay
---@loader require instance
---@world right up=+y forward=-z camera=-z xyzw

---@callback variable fun(dt: dt) *.Heartbeat.Connect() *.RenderStepped.Connect() *.PreRender.Connect()
---@callback variable fun(dt: dt) *.PreSimulation.Connect() *.PostSimulation.Connect() *.PreAnimation.Connect()
---@callback variable fun(dt: dt) *.Heartbeat.connect() *.RenderStepped.connect() *.BindToRenderStep()
---@callback variable fun(time: number clock, dt: dt) *.Stepped.Connect() *.Stepped.connect()

---@class _G partial
---@names game script shared plugin Enum BrickColor UDim UDim2 Rect Region3 TweenInfo NumberRange
---@names NumberSequence NumberSequenceKeypoint ColorSequence ColorSequenceKeypoint RaycastParams OverlapParams Random
---@names PhysicalProperties DateTime Font Axes Faces Vector2int16 Vector3int16 SharedTable settings UserSettings
---@names spawn delay stats version Workspace Game
---@field tick|time|elapsedTime fun(): number clock
---@field wait fun(seconds?: number): dt, number clock does=wait
---@field workspace Workspace

---@class task global
---@names spawn defer delay cancel synchronize desynchronize
---@field wait fun(seconds?: number): dt does=wait

---@class Color3 global
---@field new fun(red?: number 0..1, green?: number 0..1, blue?: number 0..1)

---@class Signal
---@field Wait fun(signal): dt does=wait

---@class RunService
---@property Heartbeat|RenderStepped|PreRender|PreSimulation|PostSimulation Signal

---@class Vector3 global vector immutable complete
---@field X|x number
---@field Y|y number
---@field Z|z number
---@property Unit|unit Vector3 normalized
---@property Magnitude|magnitude number 0..inf
---@field new fun(x?: number, y?: number, z?: number): Vector3 does=construct
---@field zero Vector3
---@field one Vector3
---@field xAxis Vector3 normalized
---@field yAxis Vector3 normalized
---@field zAxis Vector3 normalized
---@field Dot fun(self, other: Vector3): number does=dot
---@field Cross fun(self, other: Vector3): Vector3 does=cross
---@field Lerp|lerp fun(self, goal: Vector3, alpha: number): Vector3 does=lerp
---@field Angle fun(self, other: Vector3): radians 0..pi bounded pure
---@field Angle fun(self, other: Vector3, axis: Vector3): radians -pi..pi difference pure
---@field Abs|Ceil|Floor|Sign fun(self): Vector3 pure
---@field Min|Max fun(self, ...: Vector3): Vector3 pure
---@names FuzzyEq isClose FromNormalId FromAxis fromNormalId fromAxis
---@operator add|sub(Vector3): Vector3
---@operator mul|div|idiv(Vector3|number): Vector3
---@operator rmul|rdiv(number): Vector3
---@operator unm: Vector3

---@class Vector2 global vector immutable
---@field X|x number
---@field Y|y number
---@field Unit|unit Vector2 normalized
---@field Magnitude|magnitude number 0..inf
---@field new fun(x?: number, y?: number): Vector2 does=construct
---@field Dot fun(self, other: Vector2): number does=dot
---@field Angle fun(self, other: Vector2, isSigned?: boolean): radians pure
---@field Lerp fun(self, goal: Vector2, alpha: number): Vector2 does=lerp
---@operator add|sub(Vector2): Vector2
---@operator mul|div(Vector2|number): Vector2
---@operator rmul(number): Vector2
---@operator unm: Vector2

---@alias Orientation Vector3{X: degrees pitch noseup bounded -90..90, Y: degrees yaw anticlockwise zero=-z -180..180, Z: degrees roll -180..180}
---@alias Angles Vector3{X: degrees, Y: degrees, Z: degrees}
---@alias Spin Vector3{X: radians_per_second, Y: radians_per_second, Z: radians_per_second}
---@params angles rx: radians pitch noseup, ry: radians yaw anticlockwise circle zero=-z, rz: radians roll

---@class CFrame global matrix immutable
---@field Position|p Vector3 point
---@field Rotation CFrame
---@field X|x number
---@field Y|y number
---@field Z|z number
---@property LookVector|lookVector Vector3 normalized world
---@property RightVector|rightVector|XVector Vector3 normalized world
---@property UpVector|upVector|YVector Vector3 normalized world
---@property ZVector Vector3 normalized world
---@field identity CFrame
---@field new fun(position?: Vector3, lookAt?: Vector3): CFrame pure
---@field new fun(x: number, y: number, z: number): CFrame pure
---@field new fun(x: number, y: number, z: number, qX: number xyzw, qY: number, qZ: number, qW: number): CFrame pure
---@field new fun(x, y, z, r00, r01, r02, r10, r11, r12, r20, r21, r22): CFrame pure
---@field lookAt fun(at: Vector3, target: Vector3, up?: Vector3): CFrame pose pure
---@field lookAlong fun(at: Vector3, direction: Vector3, up?: Vector3): CFrame pose pure
---@field Angles|fromEulerAnglesXYZ|fromEulerAnglesYXZ|fromOrientation fun($angles): CFrame pure
---@field fromEulerAngles fun($angles, order?): CFrame pure
---@field fromAxisAngle fun(axis: Vector3, angle: radians): CFrame pure
---@field fromMatrix|fromRotationBetweenVectors fun(...: Vector3): CFrame pure
---@field Inverse|inverse fun(self): CFrame does=inverse
---@field Lerp|lerp fun(self, goal: CFrame, alpha: number): CFrame does=lerpangle
---@field Orthonormalize fun(self): CFrame pure
---@field ToWorldSpace|toWorldSpace fun(self, ...: CFrame local): CFrame world pure
---@field ToObjectSpace|toObjectSpace fun(self, ...: CFrame world): CFrame local pure
---@field PointToWorldSpace|pointToWorldSpace fun(self, ...: Vector3 local point): Vector3 world point pure
---@field PointToObjectSpace|pointToObjectSpace fun(self, ...: Vector3 world point): Vector3 local point pure
---@field VectorToWorldSpace|vectorToWorldSpace fun(self, ...: Vector3 local): Vector3 world does=rotate
---@field VectorToObjectSpace|vectorToObjectSpace fun(self, ...: Vector3 world): Vector3 local does=unrotate
---@field ToOrientation|ToEulerAnglesYXZ|toEulerAnglesYXZ fun(self): radians pitch noseup bounded -pi/2..pi/2, radians yaw anticlockwise zero=-z -pi..pi, radians roll -pi..pi pure
---@field ToEulerAnglesXYZ|toEulerAnglesXYZ fun(self): radians pitch -pi..pi, radians yaw bounded -pi/2..pi/2, radians roll -pi..pi pure
---@field ToEulerAngles fun(self, order?): radians pitch, radians yaw, radians roll pure
---@field ToAxisAngle|toAxisAngle fun(self): Vector3 normalized, radians pure
---@field AngleBetween fun(self, other: CFrame): radians 0..pi bounded pure
---@operator mul(CFrame): CFrame does=compose
---@operator mul(Vector3 local point): Vector3 world point
---@operator add|sub(Vector3): CFrame

---@class Part
---@property CFrame CFrame
---@property WorldCFrame|WorldPivot CFrame world
---@property C0 CFrame local
---@property C1 CFrame local
---@property Orientation|WorldOrientation Orientation
---@field Rotation Angles
---@property WorldRotation|SkyboxOrientation Angles
---@property WorldPosition Vector3 world point
---@property AssemblyLinearVelocity|MoveDirection Vector3 world
---@property AssemblyAngularVelocity|RotVelocity Spin world
---@field GetPivot fun(self): CFrame world
---@field PivotTo|SetPrimaryPartCFrame fun(self, pivot: CFrame world)
---@field ApplyImpulse fun(self, impulse: Vector3 world) does=impulse(impulse)

-- A GuiObject's Rotation is a number, a part's is a vector, and both are in degrees.
---@class GuiObject
---@property Rotation any degrees

---@class Motor
---@property DesiredAngle|BaseAngle radians
---@field CurrentAngle radians
---@field MaxVelocity radians
---@field SetDesiredAngle fun(self, angle: radians)

---@class Constraint
---@property TargetAngle degrees -180..180
---@property LowerAngle|UpperAngle|TwistLowerAngle|TwistUpperAngle|MaxSlopeAngle degrees bounded -180..180
---@property InclinationAngle|LimitAngle0|LimitAngle1|CharacterMaxSlopeAngle degrees bounded
---@property AngularSpeed radians_per_second
---@field CurrentAngle|MaxAngle degrees
---@field AngularVelocity radians_per_second
---@field MaxAngularVelocity radians_per_second

---@class AngularMover
---@field AngularVelocity Spin

---@class Cone
---@field Angle degrees bounded

---@class DragDetector
---@property MinDragAngle|MaxDragAngle|DragRotation|AngleSnapIncrement|RotateIncrement degrees
---@property SelectionModeRotateSpeed degrees_per_second

---@class Scenery
---@property GeographicLatitude|SunAngularSize|MoonAngularSize|SmoothingAngle|VelocitySpread degrees bounded
---@property SpreadAngle Vector2{X: degrees, Y: degrees}
---@field DrawImageTransformed fun(self, position: Vector2, scale: Vector2, rotation: degrees, image, options?)

---@class HumanoidRigDescription
---@property ChestRangeMin|ChestRangeMax|HeadBaseRangeMin|HeadBaseRangeMax|NeckRangeMin Angles
---@property NeckRangeMax|RootRangeMin|RootRangeMax|SpineRangeMin|SpineRangeMax Angles
---@property WaistRangeMin|WaistRangeMax|LeftAnkleRangeMin|LeftAnkleRangeMax|LeftClavicleRangeMin Angles
---@property LeftClavicleRangeMax|LeftElbowRangeMin|LeftElbowRangeMax|LeftHipRangeMin|LeftHipRangeMax Angles
---@property LeftKneeRangeMin|LeftKneeRangeMax|LeftShoulderRangeMin|LeftShoulderRangeMax|LeftToeBaseRangeMin Angles
---@property LeftToeBaseRangeMax|LeftWristRangeMin|LeftWristRangeMax|RightAnkleRangeMin|RightAnkleRangeMax Angles
---@property RightClavicleRangeMin|RightClavicleRangeMax|RightElbowRangeMin|RightElbowRangeMax|RightHipRangeMin Angles
---@property RightHipRangeMax|RightKneeRangeMin|RightKneeRangeMax|RightShoulderRangeMin|RightShoulderRangeMax Angles
---@property RightToeBaseRangeMin|RightToeBaseRangeMax|RightWristRangeMin|RightWristRangeMax Angles

-- Names such as Angle and CurrentAngle have a unit only on an object whose class is known.
---@alias PartName "BasePart"|"Part"|"MeshPart"|"WedgePart"|"Attachment"|"AccessoryDescription"
---@alias MotorName "Motor"|"Motor6D"|"VelocityMotor"
---@alias ConstraintName "HingeConstraint"|"CylindricalConstraint"|"TorsionSpringConstraint"|"UniversalConstraint"|"AlignOrientation"
---@alias MoverName "AngularVelocity"|"BodyAngularVelocity"
---@alias ConeName "SpotLight"|"SurfaceLight"|"CylinderHandleAdornment"

---@class Instance global
---@field new fun(class: string, parent?)
---@field new fun(class: PartName, parent?): Part
---@field new fun(class: MotorName, parent?): Motor
---@field new fun(class: ConstraintName, parent?): Constraint
---@field new fun(class: MoverName, parent?): AngularMover
---@field new fun(class: ConeName, parent?): Cone
---@field FindFirstChildOfClass|FindFirstChildWhichIsA fun(self, class: string, recursive?)
---@field FindFirstChildOfClass|FindFirstChildWhichIsA fun(self, class: PartName, recursive?): Part?
---@field FindFirstChildOfClass|FindFirstChildWhichIsA fun(self, class: MotorName, recursive?): Motor?
---@field FindFirstChildOfClass|FindFirstChildWhichIsA fun(self, class: ConstraintName, recursive?): Constraint?
---@field FindFirstChildOfClass|FindFirstChildWhichIsA fun(self, class: MoverName, recursive?): AngularMover?
---@field FindFirstChildOfClass|FindFirstChildWhichIsA fun(self, class: ConeName, recursive?): Cone?

---@class vector global
---@field angle fun(a, b, axis?): radians pure

---@class Camera
---@field CFrame CFrame world camera
---@property FieldOfView|DiagonalFieldOfView|MaxAxisFieldOfView degrees fov 1..120
---@field SetRoll fun(self, angle: radians roll)
---@field GetRoll fun(self): radians roll

---@class Workspace
---@property CurrentCamera Camera
---@field GetServerTimeNow fun(self): number clock

---@class TweenService
---@field Create fun(self, instance, info, goal: {Rotation: any degrees circle, Orientation: Orientation, FieldOfView: degrees fov 1..120, TargetAngle: degrees}) does=tween(goal)

---@class Input
---@property Delta Vector3{X: number delta, Y: number delta} delta
---@field GetMouseDelta fun(self): Vector2{X: number delta, Y: number delta} delta
