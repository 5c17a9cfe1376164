# Expressions as the library takes them. An `Expr` becomes an array of nodes in prefix order, whose
# names the library resolves as it would in a text.

const READING_KEYWORDS = """
The `reading` keywords are `dialect=:julia`, `names=nothing` (of the variables), `naming=:auto`,
`define=[]` and `constants=:fixed`."""

# A symbol's bytes are never moved or freed.
name_node(name::Symbol, arguments::Int=0, index::Int=0)::CNode =
    CNode(NODE_NAME, arguments, index, UInt(Base.unsafe_convert(Ptr{UInt8}, name)))

number_node(code::Int, value::Float64)::CNode = CNode(code, 0, 0, reinterpret(UInt64, value))

"The node for a leaf, or `nothing` if it is outside the language."
leaf_node(leaf::Symbol)::CNode = name_node(leaf)
leaf_node(leaf::Integer)::CNode = number_node(NODE_INTEGER, Float64(leaf))
leaf_node(leaf::Real)::CNode = number_node(NODE_NUMBER, Float64(leaf))
leaf_node(::Irrational{:π})::CNode = name_node(:π)
leaf_node(::Irrational{:ℯ})::CNode = name_node(:ℯ)
leaf_node(::Any)::Nothing = nothing

function leaf_node(leaf::Expr)::Union{CNode,Nothing}
    Meta.isexpr(leaf, :ref, 2) || return nothing
    name, index = leaf.args
    valid = name isa Symbol && index isa Integer && 0 <= index < typemax(Int32)
    return valid ? name_node(name, 0, Int(index) + 1) : nothing
end

"The name of what an `Expr` calls, or `nothing`."
function_name(callee::Symbol)::Symbol = callee
function_name(callee::Function)::Symbol = nameof(callee)
function_name(callee::GlobalRef)::Symbol = callee.name
function_name(::Any)::Nothing = nothing

is_statement(part::Any)::Bool = !(part isa LineNumberNode)

"Looks through quotes, and through a block of one statement."
function unwrapped(tree::Any)::Any
    tree isa QuoteNode && return unwrapped(tree.value)
    Meta.isexpr(tree, (:quote, :block)) && count(is_statement, tree.args) == 1 || return tree
    return unwrapped(tree.args[findfirst(is_statement, tree.args)])
end

"""
Appends the tree's nodes. False if it is outside the language. The commonest types are tested for by
name, since a dynamic call would cost more than the rest of a node's work.
"""
function append_tree!(nodes::Vector{CNode}, waiting::Vector{Any}, @nospecialize(tree))::Bool
    push!(empty!(waiting), tree)
    while !isempty(waiting)
        next = pop!(waiting)
        if next isa Expr && next.head === :call && 2 <= length(next.args) <= typemax(UInt16)
            callee = next.args[1]
            name = callee isa Symbol ? callee : function_name(callee)
            name isa Symbol || return false
            push!(nodes, name_node(name, length(next.args) - 1))
            for position in length(next.args):-1:2
                push!(waiting, next.args[position])
            end
        elseif next isa Union{Symbol,Float64,Int}
            push!(nodes, leaf_node(next))
        elseif unwrapped(next) !== next
            push!(waiting, unwrapped(next))
        else
            node = leaf_node(next)
            node isa CNode || return false
            push!(nodes, node)
        end
    end
    return true
end

"A definition as text. Every operator is written as a call, which no sign or digit can run into."
definition_text(written::AbstractString)::String = written
function definition_text(tree::Any)::String
    part = unwrapped(tree)
    part isa Irrational{:π} && return "π"
    Meta.isexpr(part, :(=), 2) && return join(definition_text.(part.args), " = ")
    Meta.isexpr(part, :call) || return string(part isa Float32 ? Float64(part) : part)
    name = something(function_name(part.args[1]), part.args[1])
    return "$name($(join(definition_text.(part.args[2:end]), ", ")))"
end

c_string(text::String)::Cstring = Base.unsafe_convert(Cstring, text) # refuses an embedded NUL

"The strings' addresses, ending with NULL."
c_strings(strings::Vector{String})::Vector{Cstring} = push!(c_string.(strings), C_NULL)

"Each expression as a text or as nodes."
struct Converted
    strings::Vector{String}
    texts::Vector{Cstring}
    nodes::Vector{CNode}
    node_starts::Vector{Int64}
end

# A tree outside the language goes as text, so that the library's message can point into it.
function Converted(exprs::AbstractVector)::Converted
    count = length(exprs)
    all = Converted(String[], fill(Cstring(C_NULL), count), CNode[], zeros(Int64, count + 1))
    waiting = Any[]
    for (index, expr) in enumerate(exprs)
        if expr isa AbstractString || !append_tree!(all.nodes, waiting, expr)
            resize!(all.nodes, all.node_starts[index])
            push!(all.strings, expr isa AbstractString ? expr : string(expr))
            all.texts[index] = c_string(all.strings[end])
        end
        all.node_starts[index + 1] = length(all.nodes)
    end
    return all
end

"Runs `call` on a `CExpressions` whose pointers hold for that long."
function with_expressions(call::Function, exprs::AbstractVector,
                          counts::Union{Nothing,Vector{Int64}}, variables::Integer;
                          dialect::Union{Symbol,AbstractString}=:julia,
                          names::Union{Nothing,AbstractVector}=nothing, naming::Symbol=:auto,
                          define::Union{AbstractVector,Tuple}=(), constants::Symbol=:fixed)::Any
    isnothing(counts) || length(counts) == length(exprs) ||
        throw(DimensionMismatch("$(length(exprs)) expressions, $(length(counts)) parameter vectors"))
    isnothing(names) || length(names) == variables ||
        throw(DimensionMismatch("$variables variables, $(length(names)) names"))
    all = Converted(exprs)
    strings = (string(dialect), String[string(name) for name in something(names, ())],
               String[definition_text(each) for each in define])
    columns, definitions = c_strings(strings[2]), c_strings(strings[3])
    GC.@preserve all strings columns definitions counts begin
        return call(CExpressions(
            length(exprs), pointer(all.texts), isnothing(counts) ? C_NULL : pointer(counts),
            c_string(strings[1]), isnothing(names) ? C_NULL : pointer(columns),
            code_of(NAMINGS, "naming", naming), C_NULL, pointer(definitions),
            code_of((fixed=0, free=1), "constants", constants), pointer(all.nodes),
            pointer(all.node_starts), ORDER_PREFIX))
    end
end
