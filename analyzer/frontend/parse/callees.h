// Which functions a definition in Clang's own tree leads to. Only the C++ files can include this.
#pragma once

#include <clang/AST/Attr.h>
#include <clang/AST/Expr.h>

// `visit` gets a FunctionDecl for each mention.
template <typename Visit> void for_each_callee(const clang::Decl *definition, Visit visit)
{
    const auto *variable = llvm::dyn_cast<clang::VarDecl>(definition);
    llvm::SmallVector<const clang::Stmt *, 64> pending = {variable ? variable->getAnyInitializer()
                                                                   : definition->getBody()};
    while (!pending.empty()) {
        const clang::Stmt *node = pending.pop_back_val();
        if (const auto *name = llvm::dyn_cast_or_null<clang::DeclRefExpr>(node)) {
            if (const auto *function = llvm::dyn_cast<clang::FunctionDecl>(name->getDecl()))
                visit(function);
        } else if (const auto *block = llvm::dyn_cast_or_null<clang::BlockExpr>(node)) {
            pending.push_back(block->getBody());
        } else if (node) {
            for (const clang::Stmt *child : node->children())
                pending.push_back(child);
        }
    }
}

// Aliases and assembly labels lead to functions without naming them.
inline bool hides_callee(const clang::Decl *declaration)
{
    return declaration->hasDefiningAttr() || declaration->hasAttr<clang::AsmLabelAttr>();
}

inline bool is_kernel(const clang::Decl *declaration)
{
#if LLVM_VERSION_MAJOR >= 21
    return declaration->hasAttr<clang::DeviceKernelAttr>();
#else
    return declaration->hasAttr<clang::OpenCLKernelAttr>();
#endif
}
